"""A small expression language. Python's parser reads it; only the forms listed here are given a meaning."""

import ast
import keyword
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from catalog.engine.functions import FUNCTIONS, calculate, compare, contains, member
from catalog.engine.numbers import Unknown, parse_number
from catalog.engine.values import Stats, Value, comparable, listed

LONGEST = 600
DEEPEST = 40

_Step = Callable[[Stats], Value]
_ARITHMETIC: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.Mod: operator.mod,
}
_COMPARISONS: Mapping[type, Callable[[Value, Value], bool]] = {
    ast.Eq: lambda a, b: comparable(a) == comparable(b),
    ast.NotEq: lambda a, b: comparable(a) != comparable(b),
    ast.Lt: lambda a, b: compare(operator.lt, a, b),
    ast.LtE: lambda a, b: compare(operator.le, a, b),
    ast.Gt: lambda a, b: compare(operator.gt, a, b),
    ast.GtE: lambda a, b: compare(operator.ge, a, b),
    ast.In: lambda a, b: contains(b, a),
    ast.NotIn: lambda a, b: not contains(b, a),
}
_CONSTANTS: Stats = {"true": True, "false": False, "blank": None}
_GRAMMAR = {"and", "or", "not", "if", "else", "in"}
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[^\W\d]\w*|\d*\.\d+""")
_ESCAPE = "_kw_"


class BadFormula(ValueError):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Formula:
    """`paths` holds every name that it reads, with what follows the dots: `("attacker", "strength")`."""

    text: str
    paths: frozenset[tuple[str, ...]]
    run: _Step

    def __call__(self, names: Stats) -> Value:
        try:
            return self.run(names)
        except Unknown as reason:
            raise Unknown(f'the formula "{self.text}" failed, as {reason}') from None


def parse_formula(text: str) -> Formula:
    text = " ".join(text.split())
    if len(text) > LONGEST:
        raise BadFormula(f"A formula may have at most {LONGEST} characters; this one has {len(text)}.")
    return _parsed(text)


@lru_cache(4096)
def _parsed(text: str) -> Formula:
    try:
        tree = ast.parse(_TOKEN.sub(_as_python, text), mode="eval")
    except SyntaxError, ValueError, RecursionError, MemoryError:
        raise BadFormula(f'"{text}" is not a formula. Check its brackets and signs; compare with ==.') from None
    paths: set[tuple[str, ...]] = set()
    run = _compile(tree.body, paths, 0)
    return Formula(text, frozenset(paths), run)


def _as_python(match: re.Match[str]) -> str:
    """Lets a stat be called `class`, and keeps `0.1` from becoming a float."""
    token = match[0]
    if token[0] in "\"'":
        return repr(token[1:-1])
    if "." in token:
        return f"({number})" if (number := parse_number(token)) is not None else "?"
    token = token.lower()
    return _ESCAPE + token if keyword.iskeyword(token) and token not in _GRAMMAR else token


def _path(node: ast.expr) -> tuple[str, ...] | None:
    if isinstance(node, ast.Name):
        return (node.id.removeprefix(_ESCAPE),)
    if isinstance(node, ast.Attribute) and (start := _path(node.value)):
        return (*start, node.attr.removeprefix(_ESCAPE))
    return None


def _reader(path: tuple[str, ...]) -> _Step:
    first, *rest = path

    def read(names: Stats) -> Value:
        value = names.get(first)
        for name in rest:
            value = member(value, name)
        return value

    return read if rest else lambda names: names.get(first)


def _compile(node: ast.expr, paths: set[tuple[str, ...]], depth: int) -> _Step:
    if depth > DEEPEST:
        raise BadFormula(f"A formula may be nested at most {DEEPEST} deep. Split it into steps.")

    def steps(*nodes: ast.expr) -> list[_Step]:
        return [_compile(inner, paths, depth + 1) for inner in nodes]

    match node:
        case ast.Constant(value=int() | str() as constant):
            return lambda names: constant
        case ast.Name(id=name) if name in _CONSTANTS:
            return lambda names: _CONSTANTS[name]
        case ast.Name() | ast.Attribute() if path := _path(node):
            paths.add(path)
            return _reader(path)
        case ast.Subscript():
            whole, key = steps(node.value, node.slice)
            return lambda names: member(whole(names), key(names))
        case ast.List() | ast.Tuple():
            items = steps(*node.elts)
            return lambda names: tuple(item(names) for item in items)
        case ast.BinOp() if type(node.op) in _ARITHMETIC:
            sign, (left, right) = _ARITHMETIC[type(node.op)], steps(node.left, node.right)
            return lambda names: calculate(sign, left(names), right(names))
        case ast.UnaryOp(op=ast.Not()):
            (denied,) = steps(node.operand)
            return lambda names: not denied(names)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            unary = operator.neg if isinstance(node.op, ast.USub) else operator.pos
            (operand,) = steps(node.operand)
            return lambda names: calculate(unary, operand(names))
        case ast.BoolOp():
            combine, parts = all if isinstance(node.op, ast.And) else any, steps(*node.values)
            return lambda names: combine(part(names) for part in parts)
        case ast.Compare() if all(type(op) in _COMPARISONS for op in node.ops):
            sides = steps(node.left, *node.comparators)
            tests = list(zip([_COMPARISONS[type(op)] for op in node.ops], sides, sides[1:], strict=False))
            return lambda names: all(test(a(names), b(names)) for test, a, b in tests)
        case ast.IfExp():
            condition, then, otherwise = steps(node.test, node.body, node.orelse)
            return lambda names: then(names) if condition(names) else otherwise(names)
        case ast.Call(func=ast.Name(id="where"), args=[table, test], keywords=[]) if start := _path(table):
            columns: set[tuple[str, ...]] = set()
            (rows,), keeps = steps(table), _compile(test, columns, depth + 1)
            paths.update((*start, *column) for column in columns)
            return lambda names: tuple(row for row in listed(rows(names)) if isinstance(row, Mapping) and keeps(row))
        case ast.Call(func=ast.Name(id="where")):
            raise BadFormula("where() takes a rows field and a test of its columns.")
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            function, arguments = _function(name, len(node.args)), steps(*node.args)
            return lambda names: function(*[argument(names) for argument in arguments])
    raise BadFormula(f'A formula cannot contain "{ast.unparse(node).replace(_ESCAPE, "")}".')


def _function(name: str, given: int) -> Callable[..., Value]:
    if name not in FUNCTIONS:
        raise BadFormula(f'There is no function "{name}". The functions are {", ".join(FUNCTIONS)} and where.')
    function, takes = FUNCTIONS[name]
    if given != (takes or max(given, 1)):
        raise BadFormula(f"{name}() takes {takes or 'at least 1'} in its brackets, not {given}.")
    return function
