"""Slips made mechanically from an exercise's solution, to try its judge on."""

import ast
from copy import deepcopy

import numpy as np

from tools.build import run_cell


def replaced(tree, place, new):
    """The code with its node at this place of ast.walk swapped for another."""
    twin = deepcopy(tree)
    old = list(ast.walk(twin))[place]

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return new if node is old else self.generic_visit(node)

    return ast.unparse(ast.fix_missing_locations(Swap().visit(twin)))


def first_call(lesson, which, function):
    """The arguments that the judge first passes to the solution, and what that gives."""
    blank, solution = lesson.exercise(which)
    run_cell(solution, names := dict(lesson.names))
    calls, right = [], names[function]

    def spy(*arguments):
        calls.append((deepcopy(arguments), result := right(*arguments)))
        return result

    names[function] = spy
    run_cell(blank[blank.rindex("check(") :], names)
    return calls[0]


def look_alikes(lesson, value):
    """The lesson's own data of the same kind as this argument."""
    return (
        [
            name
            for name, other in lesson.names.items()
            if type(other) is type(value) and np.ndim(other) == np.ndim(value) > 0
        ][:3]
        if hasattr(value, "shape")
        else []
    )


def slips_of(lesson, which):
    """Each slip's name, such as "len(values) -> 60", with the solution that has it."""
    blank, solution = lesson.exercise(which)
    tree = ast.parse(solution)
    checked = ast.parse(blank[blank.rindex("check(") :]).body[0].value.args[1].id
    functions = [node for node in tree.body if getattr(node, "name", None) == checked]
    slips, passed = {}, {}
    if functions:
        arguments, result = first_call(lesson, which, checked)
        passed = dict(zip([each.arg for each in functions[0].args.args], arguments))
        if not callable(result):
            constant = np.asarray(result).tolist()
            slips["a constant"] = f"def {checked}(*arguments): return np.array({constant})[()]"
    inside = {id(node) for function in functions for node in ast.walk(function)}

    for place, node in enumerate(ast.walk(tree)):
        others = []
        match node:
            case ast.Call(ast.Name("len"), [ast.Name(name)]) if name in passed:
                own = [len(lesson.names[each]) for each in look_alikes(lesson, passed[name])]
                others = [ast.Constant(size) for size in {len(passed[name]), *own}]
            case ast.Name(name, ast.Load()) if name in passed and id(node) in inside:
                alike = look_alikes(lesson, passed[name])
                others = [ast.Name(each, ast.Load()) for each in alike if each not in passed][
                    :2
                ]
            case ast.UnaryOp(ast.USub() | ast.Invert(), operand):
                others = [operand]
            case ast.BinOp(left, ast.Sub(), right):
                others = [ast.BinOp(left, ast.Add(), right), ast.BinOp(right, ast.Sub(), left)]
            case ast.BinOp(left, ast.Add(), right):
                others = [ast.BinOp(left, ast.Sub(), right)]
            case ast.Subscript(value, _, ast.Load()):
                others = [value]
        for other in others:
            name = f"{ast.unparse(node)} -> {ast.unparse(other)}"
            while name in slips:
                name += " again"
            slips[name] = replaced(tree, place, other)
    return slips


def verdicts_on_slips(lesson, which):
    """A slip that fails before `check` is reached has Python's own error for a verdict."""
    verdicts = {}
    for name, code in slips_of(lesson, which).items():
        try:
            verdicts[name] = lesson.answer(which, code)
        except Exception:
            continue
    return verdicts
