"""Every small wrong version of a source file. Wording, annotations and imports are left alone."""

import ast
from typing import NamedTuple

_OPERATORS = {
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.FloorDiv: ast.Mult},
    **{ast.Mod: ast.Mult, ast.And: ast.Or, ast.Or: ast.And},
}
_COMPARISONS = {
    **{ast.Lt: (ast.LtE, ast.GtE), ast.LtE: (ast.Lt, ast.Gt), ast.Gt: (ast.GtE, ast.LtE), ast.GtE: (ast.Gt, ast.Lt)},
    **{ast.Eq: (ast.NotEq,), ast.NotEq: (ast.Eq,), ast.In: (ast.NotIn,), ast.NotIn: (ast.In,)},
    **{ast.Is: (ast.IsNot,), ast.IsNot: (ast.Is,)},
}
_NAMES = {"min": "max", "max": "min", "abs": "float"}


class Mutant(NamedTuple):
    line: int
    within: str  # the function, or the constant
    change: str
    source: str


def _with(node, **fields):
    return type(node)(**{**dict(ast.iter_fields(node)), **fields})


def _without_each(items):
    return [items[:at] + items[at + 1 :] for at in range(len(items))]


def _wrong_expressions(node):
    match node:
        case ast.Constant(value=bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(value=int(value) | float(value)):
            return [ast.Constant(value + 1)]
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return [_with(node, op=_OPERATORS[type(node.op)]())]
        case ast.BoolOp():
            fewer = [_with(node, values=values) for values in _without_each(node.values)]
            return [_with(node, op=_OPERATORS[type(node.op)]()), *fewer]
        case ast.UnaryOp():
            return [node.operand]
        case ast.Compare():
            return [
                _with(node, ops=[*node.ops[:at], other(), *node.ops[at + 1 :]])
                for at, op in enumerate(node.ops)
                for other in _COMPARISONS[type(op)]
            ]
        case ast.IfExp():
            return [node.body, node.orelse]
        case ast.Name(id=name) if name in _NAMES:
            return [_with(node, id=_NAMES[name])]
    return []


def _wrong_statements(node):
    match node:
        case ast.Expr(value=ast.Constant()):
            return []
        case ast.AugAssign():
            return [ast.Pass(), _with(node, op=_OPERATORS[type(node.op)]())]
        case ast.Assign() | ast.Expr() | ast.Break() | ast.Continue() | ast.Raise():
            return [ast.Pass()]
    return []


def _places(node, in_function=False):
    """Each node, with the list or the field that holds it."""
    in_function = in_function or isinstance(node, ast.FunctionDef)
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns"):
            for at, child in enumerate(value if isinstance(value, list) else [value]):
                if isinstance(child, ast.AST):
                    yield *((value, at) if isinstance(value, list) else (vars(node), field)), child, in_function
                    yield from _places(child, in_function)


def _name_at(tree, line):
    holders = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) or node in tree.body)
    node = [node for node in holders if node.lineno <= line <= node.end_lineno][-1:]
    return "".join(getattr(one, "name", None) or ast.unparse(one).split()[0].rstrip(",") for one in node)


def mutants_of(source):
    tree, unchanged = ast.parse(source), ast.parse(source)
    for holder, key, node, in_function in list(_places(tree)):
        for wrong in _wrong_expressions(node) + (_wrong_statements(node) if in_function else []):
            holder[key] = ast.copy_location(wrong, node) if not hasattr(wrong, "lineno") else wrong
            change = f"{ast.unparse(node)} => {ast.unparse(wrong)}"
            yield Mutant(node.lineno, _name_at(unchanged, node.lineno), change, ast.unparse(tree))
            holder[key] = node
