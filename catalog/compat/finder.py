"""Serves a package's old names from the tables in its `compat` folder: every `.toml` file there.

`[modules]` gives the new path of each moved module. The old path imports as the same module object. A
module that has no one successor has `""`, and imports with only what `[names]` gives it. So does a package
that has moved, and each of its modules has a row.

`[names."old.module"]` gives what each of a module's old names now stands for: a plain name in the same
module, or a whole dotted path. A key such as `"Class.method"` does the same for a class's attribute. Setting
an old name, as `mock.patch` does, sets what it stands for.

An old name cannot be served by a module that uses it for something else. Point the old path at a module
under `compat` instead, and give that one the names.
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
    tables = sorted(Path(package_file).with_name("compat").glob("*.toml"))
    sys.meta_path.insert(0, _Finder([tomllib.loads(table.read_text("utf-8")) for table in tables]))


class _Finder(MetaPathFinder):
    def __init__(self, tables: list[dict[str, Any]]) -> None:
        self.moved = {old: new for table in tables for old, new in table.get("modules", {}).items()}
        self.names: dict[str, dict[str, str]] = {}  # by the module's path today
        for table in tables:
            for module, old_names in table.get("names", {}).items():
                self.names.setdefault(self.today(module), {}).update(old_names)

    def today(self, module: str) -> str:
        return self.today(self.moved[module]) if self.moved.get(module) else module

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if self.moved.get(name):
            return ModuleSpec(name, _MovedModule(self.today(name)))
        if name in self.moved:
            return ModuleSpec(name, _EmptiedModule(self.names.get(name, {})), is_package=True)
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


class _EmptiedModule(Loader):
    def __init__(self, old_names: dict[str, str]) -> None:
        self.old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module, self.old_names)


class _WithOldNames(SourceFileLoader):
    def __init__(self, name: str, path: str, old_names: dict[str, str]) -> None:
        super().__init__(name, path)
        self.old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module, self.old_names)


def _add_old_names(module: ModuleType, old_names: dict[str, str]) -> None:
    """They are looked up only when they are used, so an adapter may import anything."""
    plain = {old: now for old, now in old_names.items() if "." not in old}
    exported = vars(module).pop("__all__", None)

    def home(name: str) -> tuple[Any, str]:
        owner, _, attribute = plain[name].rpartition(".")
        return resolve_name(owner) if owner else module, attribute

    def look_up(name: str) -> Any:
        if name in plain:
            return getattr(*home(name))
        if name == "__all__":  # for `import *`
            return [*(exported or (each for each in vars(module) if not each.startswith("_"))), *plain]
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    class Forwarding(ModuleType):
        def __setattr__(self, name: str, value: Any) -> None:
            if name in plain:
                setattr(*home(name), value)
            else:
                super().__setattr__(name, value)

        def __delattr__(self, name: str) -> None:
            if name in plain:
                delattr(*home(name))
            else:
                super().__delattr__(name)

    vars(module)["__getattr__"] = look_up
    module.__class__ = Forwarding
    for name, now in old_names.items():
        owner, _, attribute = name.rpartition(".")
        if owner:
            setattr(getattr(module, owner), attribute, _OldAttribute(now))


class _OldAttribute:
    def __init__(self, now: str) -> None:
        self.now = now

    def __get__(self, instance: object, owner: type) -> Any:
        if "." not in self.now:
            return getattr(owner if instance is None else instance, self.now)
        adapter = resolve_name(self.now)  # written as a method, a property or a constant
        return adapter.__get__(instance, owner) if hasattr(adapter, "__get__") else adapter
