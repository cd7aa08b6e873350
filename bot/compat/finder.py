"""Serving each released path with the very module that has taken its place."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

from bot.compat.paths import DISSOLVED, ELSEWHERE, MOVED


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *_: object, **__: object) -> ModuleSpec | None:
        if fullname in MOVED or fullname in DISSOLVED:
            return ModuleSpec(fullname, self, is_package=fullname in DISSOLVED)
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__
        if path in MOVED:  # an import gives whatever sys.modules holds afterwards
            sys.modules[path] = import_module(MOVED[path])
        for home, names in ELSEWHERE.get(path, {}).items():
            for name in names.split():
                setattr(sys.modules[path], name, getattr(import_module(home), name))


def install() -> None:
    # First, or a folder that holds only an old __pycache__ would pass for the package.
    sys.meta_path.insert(0, _Finder())
