"""The library's code, reworded for floats and lists.

The library's formulas are written with a few helpers that keep them exact. Each has a plain
equivalent, which is written out in its place. What is left needs nothing but `math`.
"""

import ast
import re
from functools import cache

CALLS = {
    "Column(v)": "v",
    "Column.of(v)": "v",
    "Decimal(v)": "v",
    "float(v)": "v",
    "total(v)": "sum(v)",
    "sum_of_products(u, v)": "sum([a * b for a, b in zip(u, v)])",
    "_sumprod(u, v)": "sum([a * b for a, b in zip(u, v)])",
    "difference(u, v)": "u - v",
    "residual_df(u, v)": "u - v",
    "half(v)": "v / 2",
    "shares(u, v)": "u / (u + v), v / (u + v)",
    "ln(v)": "log(v)",
    "pi()": "pi",
    "epsilon()": "1e-15",
    "stirling_start()": "20",
    "not_converged(v)": "ArithmeticError('it did not converge')",
}
HELPERS = {
    "stirling_series": (
        "def stirling_series(x):\n"
        "    return 1 / (12 * x) - 1 / (360 * x**3) + 1 / (1260 * x**5) - 1 / (1680 * x**7)\n"
    ),
    "beta_kernel": (
        "def beta_kernel(x, y, a, b):\n"
        "    return x**a * y**b / exp(log_gamma(a) + log_gamma(b) - log_gamma(a + b))\n"
    ),
}
"""These would make a line too long, so a solution that needs one defines it first."""
CONSTANTS = {"ZERO": "0", "ONE": "1", "MOST_TERMS": "20000"}
TYPES = {
    r"\bRows\b": "list[list[float]]",
    r"\b(Column|Integers)\b": "list[float]",
    r"\b(Sequence|Iterable)\b": "list",
    r"\b(Decimal|Fraction|Any|N)\b": "float",
    r"\blist\[int\]": "list[float]",
    r"\bHashable\b": "str",
}


def expression(text):
    return ast.parse(text, mode="eval").body


def plain_type(annotation):
    """An annotation in floats and lists.

    >>> plain_type(expression("Sequence[Column]"))
    'list[list[float]]'
    """
    text = ast.unparse(annotation)
    for pattern, plain in TYPES.items():
        text = re.sub(pattern, plain, text)
    return text


@cache
def _templates():
    calls = {expression(call): plain for call, plain in CALLS.items()}
    return {ast.unparse(c.func): ([a.id for a in c.args], plain) for c, plain in calls.items()}


class _Substitution(ast.NodeTransformer):
    def __init__(self, nodes):
        self.nodes = nodes

    def visit_Name(self, node):
        return self.nodes.get(node.id, node)


class Plain(ast.NodeTransformer):
    """Rewrites a tree. `names` renames functions, and `columns` are variables that hold one.

    >>> tree = expression("half(difference(exact_mean(x), ONE))")
    >>> text(Plain({"exact_mean": "mean"}).visit(tree))
    '(mean(x) - 1) / 2'
    """

    def __init__(self, names, columns=()):
        self.names, self.columns = CONSTANTS | names, columns

    def visit_Name(self, node):
        return expression(self.names.get(node.id, node.id))

    def visit_Call(self, node):
        self.generic_visit(node)
        called, arguments = ast.unparse(node.func), node.args
        if called == "Decimal" and isinstance(arguments[0], ast.Constant):
            return expression(str(arguments[0].value))
        if called == "Fraction":
            top, bottom = [*map(ast.literal_eval, arguments), 1][:2]
            return ast.Constant(top / bottom)
        if called.endswith(".floats"):
            return node.func.value
        if ast.unparse(node).startswith("list(map(float, "):
            return arguments[0].args[1]
        if called not in _templates():
            return node
        parameters, plain = _templates()[called]
        return _Substitution(dict(zip(parameters, arguments))).visit(expression(plain))

    def visit_BinOp(self, node):
        """Arithmetic on two columns goes row by row."""
        self.generic_visit(node)
        u, v = ast.unparse(node.left), ast.unparse(node.right)
        if u in self.columns and v in self.columns:
            cell = ast.unparse(ast.BinOp(ast.Name(f"{u}_i"), node.op, ast.Name(f"{v}_i")))
            return expression(f"[{cell} for {u}_i, {v}_i in zip({u}, {v})]")
        return node

    def visit_ListComp(self, node):
        """A comprehension that only turned decimals into floats has nothing left to do."""
        self.generic_visit(node)
        loop = node.generators[0]
        idle = ast.unparse(node.elt) == ast.unparse(loop.target) and not loop.ifs
        return loop.iter if idle else node

    def visit_AnnAssign(self, node):
        return ast.copy_location(ast.Assign([node.target], self.visit(node.value)), node)

    def visit_FunctionDef(self, node):
        node.returns = None
        for argument in node.args.args:
            argument.annotation = None
        return self.generic_visit(node)


def text(node):
    """The source of a tree, without the brackets that `ast.unparse` puts round a tuple."""

    def bare(match):
        is_tuple = isinstance(expression(f"({match[2]})"), ast.Tuple)
        return match[1] + match[2] if is_tuple else match[0]

    source = ast.unparse(node).replace(" - -", " + ")
    source = re.sub(r"(?m)^( *)\(([^=\n]*)\) = ", r"\1\2 = ", source)  # Python 3.10's, on the left
    return re.sub(r"(?m)^( *return | *[^=\n]+ = |)\((.*)\)$", bare, source)
