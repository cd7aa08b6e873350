"""The public Python names, one to a line. At a release, pin them:

python -m tests.released.interface > tests/released/interface-VERSION.txt
"""

import ast
import inspect
from importlib import import_module
from pathlib import Path

from discord import app_commands
from discord.ext import tasks

ROOT = Path(__file__).parents[2]


def find(module, name):
    """What a dotted name stands for, or None for an attribute that only instances have."""
    found = import_module(module)
    for part in filter(None, name.split(".")):
        if inspect.isclass(found) and not hasattr(found, part) and part in _attributes(found):
            return None
        found = getattr(found, part)
    if isinstance(found, app_commands.Command):
        return found.callback
    return found.coro if isinstance(found, tasks.Loop) else found


def _attributes(cls):
    for base in cls.__mro__:
        yield from inspect.get_annotations(base)
        if inspect.isfunction(base.__init__):
            yield from base.__init__.__code__.co_names


def _defined(body):
    """Each name that these statements define, and whether it has a signature of its own."""
    for node in body:
        match node:
            case ast.ClassDef(name):
                members = dict(_defined(node.body))
                is_record = any(isinstance(member, ast.AnnAssign) for member in node.body)
                yield name, is_record or "__init__" in members
                yield from ((f"{name}.{member}", called) for member, called in members.items())
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                yield name, True
                if name == "__init__":
                    yield from ((each.attr, False) for each in _stored(node, ast.Attribute))
            case ast.Assign() | ast.AnnAssign():
                for target in getattr(node, "targets", None) or [node.target]:
                    yield from ((each.id, False) for each in _stored(target, ast.Name))


def _stored(node, kind):
    return (n for n in ast.walk(node) if isinstance(n, kind) and isinstance(n.ctx, ast.Store))


def _signature(function):
    """Without annotations, and with 0 for any default."""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else 0)
        for p in inspect.signature(function).parameters.values()
    ]
    return f"{inspect.Signature(bare)}{' async' if inspect.iscoroutinefunction(function) else ''}"


def _lines():
    for package in ("bot", "cogs", "migrations"):
        for path in sorted((ROOT / package).rglob("*.py")):
            module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            module = module.removesuffix(".__init__")
            yield f"{module}:"
            for name, called in _defined(ast.parse(path.read_bytes()).body):
                if "._" not in f".{module}.{name}":
                    found = find(module, name)
                    signature = _signature(found) if called and callable(found) else ""
                    yield f"{module}:{name}{signature}"


if __name__ == "__main__":
    print(*_lines(), sep="\n")
