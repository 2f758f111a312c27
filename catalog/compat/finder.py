"""Serves a package's old names from the table in its `compat/old_names.toml`.

`[modules]` gives the new path of each moved module. The old path imports as the same module object.
`[names."old.module"]` gives what each of a module's old names now stands for: a plain name in the same
module, or a whole dotted path. A key such as `"Class.method"` does the same for a class's attribute.
"""

import sys
import tomllib
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any


def serve_old_names(package_file: str) -> None:
    table = tomllib.loads(
        Path(package_file).with_name("compat").joinpath("old_names.toml").read_text("utf-8")
    )
    sys.meta_path.insert(0, _Finder(table["modules"], table.get("names", {})))


class _Finder(MetaPathFinder):
    def __init__(self, moved: dict[str, str], names: dict[str, dict[str, str]]) -> None:
        self.moved = moved
        self.names: dict[str, dict[str, str]] = {}  # by the module's path today
        for module, old_names in names.items():
            self.names.setdefault(moved.get(module, module), {}).update(old_names)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self.moved:
            return ModuleSpec(name, _MovedModule(self.moved[name]))
        if name in self.names and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin, self.names[name])
            return spec
        return None


class _MovedModule(Loader):
    def __init__(self, new_path: str) -> None:
        self.new_path = new_path

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever it finds here once the loader is done.
        sys.modules[module.__name__] = import_module(self.new_path)


class _WithOldNames(SourceFileLoader):
    """Old names are looked up only when they are used, so an adapter may import anything."""

    def __init__(self, name: str, path: str, old_names: dict[str, str]) -> None:
        super().__init__(name, path)
        self.old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        def old_name(name: str) -> Any:
            if name not in self.old_names:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            now = self.old_names[name]
            return resolve_name(now) if "." in now else getattr(module, now)

        super().exec_module(module)
        vars(module)["__getattr__"] = old_name
        for name, now in self.old_names.items():
            owner, _, attribute = name.rpartition(".")
            if owner:
                setattr(getattr(module, owner), attribute, _OldAttribute(now))


class _OldAttribute:
    def __init__(self, now: str) -> None:
        self.now = now

    def __get__(self, instance: object, owner: type) -> Any:
        if "." in self.now:  # an adapter, written as a method or a property
            return resolve_name(self.now).__get__(instance, owner)
        return getattr(owner if instance is None else instance, self.now)
