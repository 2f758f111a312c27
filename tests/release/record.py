"""Lists what a program written against a checkout can rely on.

    python tests/release/record.py CHECKOUT > tests/release/VERSION.json

With `--like LISTING`, it looks up that listing's names instead of finding the checkout's own, so old names
count. It needs a process of its own, because importing every module changes the interpreter's settings.
"""

import argparse
import ast
import contextlib
import dataclasses
import enum
import inspect
import io
import json
import os
import sys
import tempfile
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from unittest import mock

import django
import msgspec
from django.core import management
from django.urls import URLResolver, get_resolver

PACKAGES = ("catalog", "combat", "swgm")
# Every other stored struct is reached from these, or from a command.
STORED = (
    "combat.encounter.state:Fight",
    "combat.encounter.events:Event",
    "combat.services.archive.layout",
    "catalog.stats.characters",
    "catalog.stats.conditions",
    "catalog.stats.craft",
    "catalog.stats.gear",
)
CALLED_BY_PYTHON = {"__init__", "__new__", "__post_init__", "__init_subclass__"}


# Finding the public names


def public_names(checkout):
    for package in PACKAGES:
        for file in sorted((checkout / package).rglob("*.py")):
            parts = file.relative_to(checkout).with_suffix("").parts
            if "compat" not in parts:
                yield from module_names(import_module(".".join(parts).removesuffix(".__init__")))


def module_names(module):
    yield module.__name__
    defined = {name for name in defined_in(source_of(module.__name__)) if not name.startswith("_")}
    for name in sorted((defined | set(vars(module).get("__all__", ()))) & set(vars(module))):
        yield f"{module.__name__}:{name}"
        value = getattr(module, name)
        if inspect.isclass(value) and (value.__module__, value.__name__) == (module.__name__, name):
            yield from (f"{module.__name__}:{name}.{member}" for member in members(value))


def members(cls):
    """Its own, and those that it inherits from the project's classes."""
    names = set(fields(cls))
    for base in filter(is_ours, cls.__mro__):
        for node in ast.walk(source_of(base.__module__)):
            if isinstance(node, ast.ClassDef) and node.name == base.__name__:
                names |= {name for name in defined_in(node) if hasattr(cls, name)}
    special = {name for name in names if name.endswith("__") and inspect.isfunction(getattr(cls, name))}
    return sorted({name for name in names if not name.startswith("_")} | special - CALLED_BY_PYTHON)


def is_ours(value):
    return (getattr(value, "__module__", None) or "").partition(".")[0] in PACKAGES


@cache
def source_of(module):
    return ast.parse(Path(import_module(module).__file__).read_text("utf-8"))


def defined_in(scope):
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                stored = (n for n in ast.walk(target) if isinstance(n, ast.Name))
                yield from (name.id for name in stored if isinstance(name.ctx, ast.Store))
        elif isinstance(node, ast.If | ast.Try | ast.With):
            yield from defined_in(node)


# Describing them


def describe(path):
    """A list is a signature, and "" says only that the name exists."""
    module, _, name = path.partition(":")
    owner, _, member = name.rpartition(".")
    if not name:
        import_module(module)
        return ""
    cls = getattr(import_module(module), owner) if owner else None
    if cls and member in fields(cls):
        return ""
    value = getattr(cls or import_module(module), member)
    if type(value) is cls and isinstance(value, enum.Enum):
        return f"= {value.value!r}" if isinstance(value.value, str) else ""
    if inspect.isclass(value):
        return signature(value) if not cls and (fields(value) or is_ours(value.__init__)) else ""
    return signature(value) if inspect.isroutine(value) and is_ours(value) else ""


def fields(cls):
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return getattr(cls, "__struct_fields__", None) or getattr(cls, "_fields", ())


def signature(function):
    made = struct_defaults(function) if isinstance(function, type(msgspec.Struct)) else {}
    parts, last = [], None
    for parameter in inspect.signature(function).parameters.values():
        kind, name, default = parameter.kind, parameter.name, made.get(parameter.name, parameter.default)
        if name.startswith("_") and default is not parameter.empty:
            continue
        if kind is parameter.KEYWORD_ONLY and last not in (kind, parameter.VAR_POSITIONAL):
            parts.append("*")
        name = {parameter.VAR_POSITIONAL: "*args", parameter.VAR_KEYWORD: "**kwargs"}.get(kind, name)
        name = f"{name}/" if kind is parameter.POSITIONAL_ONLY else name
        parts.append(name if default is parameter.empty else f"{name}={shown(default)}")
        last = kind
    return parts


@cache
def struct_defaults(cls):
    return {field.name: default_of(field) for field in msgspec.structs.fields(cls) if not field.required}


def default_of(field):
    if field.default is not msgspec.NODEFAULT:
        return field.default
    made = field.default_factory()
    return made if made == field.default_factory() else ...  # a random one


def shown(value):
    """A default, without the names of classes or the fields that they may gain."""
    match value:
        case enum.Enum():
            return repr(value.value) if isinstance(value.value, str) else value.name
        case msgspec.Struct():
            usual = struct_defaults(type(value))
            given = [
                (k, v) for k, v in msgspec.structs.asdict(value).items() if k not in usual or usual[k] != v
            ]
            return "<" + ", ".join(f"{name}={shown(each)}" for name, each in given) + ">"
        case dict():
            return "{" + ", ".join(f"{shown(key)}: {shown(each)}" for key, each in value.items()) + "}"
        case set() | frozenset():
            return "{" + ", ".join(sorted(map(shown, value))) + "}"
        case list() | tuple():
            return "(" + ", ".join(map(shown, value)) + ")"
        case None | bool() | int() | float() | str() | bytes():
            return repr(value)
    return "..."


def described(paths, description):
    for path in paths:
        try:
            yield path, description(path)
        except Exception as error:
            yield path, f"missing ({type(error).__name__}: {error})"


# What is stored


def stored_structs():
    roots = list(resolve_name("combat.encounter.commands:every_command")())
    for root in map(resolve_name, STORED):
        defined = (
            [getattr(root, name) for name in defined_in(source_of(root.__name__))]
            if inspect.ismodule(root)
            else [root]
        )
        roots += [each for each in defined if isinstance(each, type(msgspec.Struct))]
    found, waiting = set(), list(msgspec.inspect.multi_type_info(roots))
    while waiting:
        match node := waiting.pop():
            case msgspec.inspect.StructType():
                waiting += () if node.cls in found else node.fields
                found.add(node.cls)
            case msgspec.inspect.Type() | msgspec.inspect.Field():
                waiting += msgspec.structs.astuple(node)
            case tuple():
                waiting += node
    return found


def stored_fields(path):
    """As a signature, since the same changes are safe: fields go by name, and new ones need defaults."""
    cls = resolve_name(path)
    usual = struct_defaults(cls)
    by_name = [] if cls.__struct_config__.array_like else ["*"]
    return by_name + [
        field.encode_name + ("" if field.required else f"={shown(usual[field.name])}")
        for field in msgspec.structs.fields(cls)
    ]


def stored_tags(structs):
    configs = (cls.__struct_config__ for cls in structs)
    return {config.tag: f"in {config.tag_field}" for config in configs if config.tag}


# Routes and commands


def routes(patterns, prefix="/", namespace=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}", inner)
        else:
            yield f"{prefix}{each.pattern}" + (f" named {namespace}{each.name}" if each.name else "")


def arguments(command, parser):
    yield command
    positional = [action for action in parser._actions if not action.option_strings]
    yield from (f"{command} argument {number}" for number in range(1, len(positional) + 1))
    for action in parser._actions:
        yield from (f"{command} {flag}" + " VALUE" * (action.nargs != 0) for flag in action.option_strings)


def swgm_commands():
    manage = resolve_name("swgm.cli:manage")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        manage(["swgm", "--version"])
    if printed.getvalue().startswith("swgm "):
        yield "swgm --version"
    # Stopped as it reads its options, before it listens.
    stop = mock.patch.object(
        argparse.ArgumentParser, "parse_known_args", autospec=True, side_effect=SystemExit
    )
    with stop as parse, contextlib.suppress(SystemExit):
        manage(["swgm", "serve"])
    yield from arguments("swgm serve", parse.call_args.args[0])
    for name, app in management.get_commands().items():
        if app in PACKAGES:
            parser = management.load_command_class(app, name).create_parser("swgm", name)
            yield from arguments(f"swgm {name}", parser)


def script_commands(checkout):
    """Scripts are read and not run, because they install things."""
    project = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))["project"]
    yield from project["scripts"]
    for file in [*checkout.glob("manage.py"), *checkout.glob("scripts/*.py")]:
        script = file.relative_to(checkout).as_posix()
        yield script
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            match node:
                case ast.Call(func=ast.Attribute(attr="add_argument"), args=names):
                    yield from (f"{script} {name.value}" for name in names if isinstance(name, ast.Constant))
    yield from (f"scripts/benchmark.py {group}" for group in resolve_name("tests.benchmarks.figures:GROUPS"))


def record(checkout, like=None):
    # Slugs and tags come first, so that an adapter for an old name cannot stand in for one.
    structs = stored_structs()
    listing = {
        "commands": dict.fromkeys([*swgm_commands(), *script_commands(checkout)], ""),
        "routes": dict.fromkeys(routes(get_resolver().url_patterns), ""),
        "tracker actions": dict.fromkeys(resolve_name("combat.forms.actions:every_action")(), ""),
        "seat actions": dict.fromkeys(resolve_name("combat.forms.seats:FORMS"), ""),
        "stored tags": stored_tags(structs),
    }
    stored = like["stored fields"] if like else [f"{cls.__module__}:{cls.__name__}" for cls in structs]
    listing["stored fields"] = dict(described(stored, stored_fields))
    listing["names"] = dict(described(like["names"] if like else public_names(checkout), describe))
    return listing


def as_text(listing):
    """JSON with a line for each entry."""
    sections = (
        f'"{section}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(entries[key])}" for key in sorted(entries))
        + "\n}"
        for section, entries in listing.items()
    )
    return "{\n" + ",\n".join(sections) + "\n}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--like", type=Path, metavar="LISTING")
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    like = json.loads(options.like.read_text("utf-8")) if options.like else None
    sys.path[0] = str(checkout)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="swgm.settings", SWGM_DATA_DIR=scratch, DATABASE_URL="", SWGM_PUBLIC_URL=""
        )
        django.setup()
        # Importing the ASGI application would otherwise compress every static file.
        with mock.patch("swgm.serving.static_files.collect", autospec=True):
            Path(django.conf.settings.STATIC_ROOT).mkdir(parents=True, exist_ok=True)
            import_module("swgm.asgi")
        print(as_text(record(checkout, like)))


if __name__ == "__main__":
    main()
