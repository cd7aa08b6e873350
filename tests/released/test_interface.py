"""Every released Python name is still there, and takes every call that it took."""

import ast
import inspect
import re
from importlib import import_module
from inspect import Parameter
from pathlib import Path

from bot.compat.paths import DISSOLVED, MOVED
from tests.released.interface import ROOT, find


def positional(signature):
    parameters = signature.parameters.values()
    return [p.name for p in parameters if p.kind <= Parameter.POSITIONAL_OR_KEYWORD]


def check_signature(old, new):
    assert positional(new)[: len(positional(old))] == positional(old), f"now {new}"
    kinds = {p.kind for p in new.parameters.values()}
    unnamed, named = [], []
    for parameter in old.parameters.values():
        if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            assert parameter.kind in kinds, f"{parameter} is gone"
        elif parameter.kind is Parameter.POSITIONAL_ONLY:
            unnamed.append(parameter)
        else:
            named.append(parameter)
    new.bind(*unnamed, **{p.name: 0 for p in named})
    new.bind(*unnamed, **{p.name: 0 for p in named if p.default is p.empty})


def check(line):
    module, name, parameters, is_async = re.fullmatch(
        r"(.+):([\w.]*)(?:\((.*)\))?( async)?", line
    ).groups()
    found = find(module, name)
    if parameters is not None:
        check_signature(
            inspect.signature(eval(f"lambda {parameters}: 0")), inspect.signature(found)
        )
        assert inspect.iscoroutinefunction(found) == bool(is_async), "async has changed"


def test_names_and_signatures():
    snapshots = Path(__file__).parent.glob("interface-*.txt")
    lines = [line for snapshot in snapshots for line in snapshot.read_text().splitlines()]
    broken = []
    for line in lines:
        try:
            check(line)
        except (ImportError, AttributeError, TypeError, AssertionError) as error:
            broken.append(f"{line}: {str(error).splitlines()[0]}")
    assert lines and not broken, "\n".join(broken)


def test_an_old_path_gives_the_very_module_that_replaced_it():
    for old, new in MOVED.items():
        assert import_module(old) is import_module(new)
        assert import_module(new).__spec__.name == new


def test_only_these_tests_use_an_old_path():
    old = "|".join(map(re.escape, [*MOVED, *DISSOLVED]))
    users = [
        f"{path}: {name}"
        for folder in ("bot", "cogs", "tests", "benchmarks")
        for path in (ROOT / folder).rglob("*.py")
        if path.parent != Path(__file__).parent
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if re.match(rf"\.?({old})\b", name := f"{getattr(node, 'module', '')}.{alias.name}")
    ]
    assert users == []
