"""Check that a wheel is pure, typed and free of dependencies:  python check_wheel.py WHEEL"""

import sys
from email import message_from_bytes
from zipfile import ZipFile

(path,) = sys.argv[1:]
with ZipFile(path) as wheel:
    names = wheel.namelist()
    tags, metadata = (
        message_from_bytes(wheel.read(next(name for name in names if name.endswith(file))))
        for file in ("/WHEEL", "/METADATA")
    )
files = [name for name in names if ".dist-info/" not in name]
needs = [need for need in metadata.get_all("Requires-Dist", []) if "extra ==" not in need]
strays = [
    name
    for name in files
    if not name.startswith("regress/") or not name.endswith((".py", ".csv", ".md", "/py.typed"))
]

assert (tags["Root-Is-Purelib"], tags.get_all("Tag")) == ("true", ["py3-none-any"]), str(tags)
assert "regress/py.typed" in files
assert not needs, needs
assert not strays, strays
print(f"A pure, typed wheel of {len(files)} files, with no dependencies.")
