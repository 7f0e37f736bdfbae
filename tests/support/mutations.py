"""Small changes to a program, of the kinds that students make by accident."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.NotIn: [ast.In],
}
OPPOSITES = [
    ("min", "max"),
    ("argmin", "argmax"),
    ("minimum", "maximum"),
    ("sum", "mean"),
    ("std", "var"),
]
SWAPS = {a: b for pair in OPPOSITES for a, b in (pair, pair[::-1])}
LENGTHS = (2, 3, 4, 10)


def _with(node, **fields):
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _shifted(node):
    return [ast.BinOp(node, operator(), ast.Constant(1)) for operator in (ast.Add, ast.Sub)]


def _is_length(node):
    if isinstance(node, ast.Subscript):
        return getattr(node.value, "attr", "") == "shape"
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "len"


def _is_index(node, parent):
    if isinstance(parent, ast.Call):
        return getattr(parent.func, "id", "") == "range" and node in parent.args
    if isinstance(parent, ast.keyword):
        return parent.arg == "axis"
    is_inside = isinstance(parent, ast.Subscript) and node is parent.slice
    return is_inside or isinstance(parent, ast.Slice) or getattr(parent, "is_index", False)


def _replacements(node, parent):
    if isinstance(node, ast.BinOp | ast.AugAssign):
        yield from (_with(node, op=other()) for other in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=0)
    if isinstance(node, ast.Compare):
        yield from (_with(node, ops=[other()]) for other in OPERATORS.get(type(node.ops[0]), []))
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Attribute) and node.attr == "T":
        yield node.value
    if isinstance(node, ast.Attribute) and node.attr in SWAPS:
        yield _with(node, attr=SWAPS[node.attr])
    if isinstance(node, ast.Name) and node.id in SWAPS:
        yield _with(node, id=SWAPS[node.id])
    if isinstance(node, ast.Call):
        if getattr(node.func, "attr", "") in ("transpose", "copy"):
            yield node.func.value
        if ast.unparse(node.func) in ("reversed", "list", "np.abs", "np.sqrt"):
            yield node.args[0]
    if _is_length(node):
        yield from map(ast.Constant, LENGTHS)
    if isinstance(node, ast.Tuple):
        node.is_index = _is_index(node, parent)
    elif isinstance(node, ast.expr) and not isinstance(node, ast.Slice):
        is_number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
        if _is_index(node, parent) or (is_number and isinstance(parent, ast.BinOp)):
            yield from _shifted(node)


def _trees(node, parent=None):
    """Copies of the tree, each with one node replaced."""
    yield from _replacements(node, parent)
    for name, field in ast.iter_fields(node):
        if isinstance(field, ast.AST):
            yield from (_with(node, **{name: new}) for new in _trees(field, node))
        for i, child in enumerate(field if isinstance(field, list) else []):
            for new in _trees(child, node):
                yield _with(node, **{name: [*field[:i], new, *field[i + 1 :]]})


def mutants(code):
    """Each mutated program, with the one line in which it differs."""
    tree = ast.parse(code)
    original = ast.unparse(tree).splitlines()
    for mutant in dict.fromkeys(map(ast.unparse, _trees(tree))):
        pairs = zip(original, mutant.splitlines(), strict=True)
        yield mutant, next(new.strip() for old, new in pairs if new != old)
