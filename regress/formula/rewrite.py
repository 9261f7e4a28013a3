"""The dot in a formula: "all the other columns" in `lm`, and "what was there" in `update`."""

from collections.abc import Mapping, Sequence

from regress.data.table import Table
from regress.errors import RegressError
from regress.formula.syntax import Formula, Node
from regress.formula.terms import ONE, Term, Terms, expand, joined

DOT = Node("name", ".")


def with_columns(formula: Formula, table: Table) -> Formula:
    """The formula with its dot spelled out as the columns that the response does not use."""
    mentioned = list(formula.right.names())
    if "." not in mentioned or formula.left is None:
        return formula
    spelling = {table.find(name): name for name in mentioned}
    used = set(map(table.find, formula.left.names()))
    others = [Node("name", spelling.get(name, name)) for name in table.names if name not in used]
    return Formula(formula.left, _replaced(formula.right, joined("+", others)))


def updated(old: Terms, change: Formula) -> Terms:
    """The terms of `change`, with each dot standing for that side of the old formula.

    >>> from regress.formula.syntax import parse_formula
    >>> new = updated(expand(parse_formula("y ~ a * b")), parse_formula("~ . - a:b + c"))
    >>> [new.label(term) for term in new.terms]
    ['a', 'b', 'c']
    """
    left = _replaced(change.left or DOT, old.variables[old.response])
    new = expand(Formula(left, _replaced(change.right, old.formula.right)))
    return with_terms(new, new.terms)._replace(warnings=new.warnings)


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


def _replaced(node: Node, meaning: Node, bare: bool = True) -> Node:
    """The tree with each dot replaced. `bare` says that here it needs no parentheses."""
    if node == DOT:
        return meaning if bare else _enclosed(meaning)
    if node.kind == "call" and DOT in node.parts and len(set(meaning.names())) > 1:
        raise RegressError(f'a "." inside {node.value}() would stand for several columns')
    first_is_bare = node.kind != "unary" and (node.kind != "chain" or node.labels[0] == "+")
    parts = [
        _replaced(part, meaning, first_is_bare and (i == 0 or node.kind == "call"))
        for i, part in enumerate(node.parts)
    ]
    return node._replace(parts=tuple(parts))


def _enclosed(node: Node) -> Node:
    return Node("group", "", (node,)) if node.kind in ("chain", "unary") else node
