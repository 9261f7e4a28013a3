"""The dot in a formula: "all the other columns" in `lm`, and "what was there" in `update`."""

from collections.abc import Mapping, Sequence

from regress.data.table import Table
from regress.errors import RegressError, unknown
from regress.formula.evaluate import SHORTHANDS
from regress.formula.syntax import Formula, Node
from regress.formula.terms import ONE, Term, Terms, expand, joined

DOT = Node("name", ".")


def with_columns(formula: Formula, table: Table) -> Formula:
    """The formula with its dot spelled out as the columns that the response does not use."""
    formula = _respelled(formula, table)
    mentioned = list(formula.right.names())
    if "." not in mentioned or formula.left is None:
        return formula
    spelling = {table.find(name): name for name in mentioned}
    used = set(map(table.find, formula.left.names()))
    others = [Node("name", spelling.get(name, name)) for name in table.names if name not in used]
    if len(others) > 1 and (call := _call_of_dot(formula.right)):
        raise RegressError(f'a "." inside {call}() would stand for several columns')
    return Formula(formula.left, _replaced(formula.right, {".": joined("+", others)}))


def updated(old: Terms, change: Formula, table: Table) -> Terms:
    """The terms of `change`, with each dot standing for that side of the old formula.

    >>> from regress.formula.syntax import parse_formula
    >>> old, table = expand(parse_formula("y ~ a * b")), Table(dict.fromkeys("yabc", []))
    >>> new = updated(old, parse_formula("~ . - a:b + c"), table)
    >>> [new.label(term) for term in new.terms]
    ['a', 'b', 'c']
    """
    left = _replaced(change.left or DOT, {".": old.variables[old.response]})
    right = _replaced(change.right, {".": old.formula.right})
    new = expand(_respelled(Formula(left, right), table, first=old.formula.right))
    for node in new.variables.values():
        if node.kind == "name" and not table.find(node.value):
            raise unknown("column", node.value, table.names)
    return with_terms(new, new.terms)._replace(warnings=new.warnings)


def _respelled(formula: Formula, table: Table, first: Node = ONE) -> Formula:
    """The formula with one spelling for each column, so that `- HP` takes away `hp`."""
    left = formula.left or ONE
    names = dict.fromkeys([*left.names(), *first.names(), *formula.right.names()])
    if not names.keys() - {".", *table.names}:
        return formula
    earliest: dict[str | None, str] = {}
    meanings = {
        name: Node("name", earliest.setdefault(table.find(name), name))
        for name in names
        if table.find(name) and name not in SHORTHANDS
    }
    return Formula(formula.left and _replaced(left, meanings), _replaced(formula.right, meanings))


def with_terms(
    model: Terms, terms: Sequence[Term], more: Mapping[str, Node] | None = None
) -> Terms:
    """The model with these terms, listed one by one. `more` has any new variables."""
    model = model._replace(variables={**model.variables, **(more or {})})

    def written(term: Term) -> Node:
        nodes = [model.variables[label] for label in model.ordered(term)]
        product = joined(":", [_enclosed(node) for node in nodes])
        return Node("group", "", (product,)) if "|" in model.label(term) else product  # as R does

    offsets = [model.variables[label] for label in model.offsets]
    right = joined("+", [*map(written, sorted(dict.fromkeys(terms), key=len)), *offsets])
    if not model.intercept:
        right = joined("-", [right, ONE])
    return expand(Formula(model.formula.left, right))


def _call_of_dot(node: Node) -> str | None:
    """The name of a function that is given a dot."""
    if node.kind == "call" and "." in node.names():
        return node.value
    return next(filter(None, map(_call_of_dot, node.parts)), None)


def _replaced(node: Node, meanings: Mapping[str, Node], bare: bool = True) -> Node:
    """The tree with these names replaced. `bare` says that here no parentheses are needed."""
    if node.kind == "name" and node.value in meanings:
        return meanings[node.value] if bare else _enclosed(meanings[node.value])
    first_is_bare = node.kind != "unary" and (node.kind != "chain" or node.labels[0] == "+")
    parts = [
        _replaced(part, meanings, first_is_bare and (i == 0 or node.kind == "call"))
        for i, part in enumerate(node.parts)
    ]
    return node._replace(parts=tuple(parts))


def _enclosed(node: Node) -> Node:
    return Node("group", "", (node,)) if node.kind in ("chain", "unary") else node
