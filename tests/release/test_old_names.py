"""The project's own tables of old names are sound, and the product does without them."""

import ast
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

from tests.release.record import PACKAGES, defined_in

ROOT = Path(__file__).parents[2]
TABLES = [
    tomllib.loads(file.read_text("utf-8"))
    for package in PACKAGES
    for file in sorted((ROOT / package / "compat").glob("*.toml"))
]
MOVED = {old: new for table in TABLES for old, new in table.get("modules", {}).items()}
NAMES = [
    (module, old, now)
    for table in TABLES
    for module, names in table.get("names", {}).items()
    for old, now in names.items()
]


def today(module):
    return today(MOVED[module]) if MOVED.get(module) else module


def file_of(module):
    path = ROOT.joinpath(*module.split("."))
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.exists()), None)


def test_every_row_resolves():
    """In a process of its own, where an adapter cannot register itself among the product's classes."""
    lines = ["import django, sys; django.setup()"]
    for old, new in MOVED.items():
        lines.append("from {} import {} as old".format(*old.rsplit(".", 1)))
        lines.append(f"assert old is sys.modules[{today(new or old)!r}], {old!r}")
    for module, old, _ in NAMES:
        owner, _, attribute = old.partition(".")
        lines.append(f"from {module} import {owner} as old")
        # A field is there only on instances, so the class itself may not answer to the name.
        lines.append(f"assert {attribute!r} in dir(old), {old!r}" if attribute else "")

    done = subprocess.run([sys.executable], input="\n".join(lines), cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr


def test_no_row_hides_a_module():
    assert [old for old in MOVED if file_of(old)] == []


def test_no_module_uses_an_old_name_for_something_else():
    meanings = defaultdict(set)
    for module, old, now in NAMES:
        meanings[today(module), old].add(now)
    for module in {module for module, _ in meanings if file_of(module)}:
        tree = ast.parse(file_of(module).read_text("utf-8"))
        for name in defined_in(tree):
            meanings[module, name].add(name)
        for node in tree.body:
            for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                meanings[module, alias.asname or alias.name].add(f"{node.module}.{alias.name}")
    old_names = {(today(module), old) for module, old, _ in NAMES}
    assert {key: meanings[key] for key in old_names if len(meanings[key]) > 1} == {}


def paths_used(tree):
    """What is imported, what is read from an imported module, and any text that might be a path."""
    imported = {}
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                yield from (alias.name for alias in node.names)
            case ast.ImportFrom():
                for alias in node.names:
                    imported[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                    yield f"{node.module}.{alias.name}"
            case ast.Constant(value=str(text)) if text.startswith(PACKAGES):
                yield text.replace(":", ".")
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Name(id=name)) if name in imported:
                yield f"{imported[name]}.{node.attr}"


def test_the_product_uses_no_old_name():
    old = [*MOVED, *(f"{today(module)}.{name}" for module, name, _ in NAMES)]
    unwanted = tuple(f"{path}." for path in [*old, *(f"{package}.compat" for package in PACKAGES)])
    used = [
        f"{file.relative_to(ROOT)}: {path}"
        for folder in (*PACKAGES, "scripts")
        for file in (ROOT / folder).rglob("*.py")
        if not {"compat", "migrations"} & set(file.relative_to(ROOT).parts)
        for path in paths_used(ast.parse(file.read_text("utf-8")))
        if f"{path}.".startswith(unwanted) and path != "catalog.compat.finder.serve_old_names"
    ]
    assert used == []
