"""Numbers that describe data, and the tests that go with them."""
