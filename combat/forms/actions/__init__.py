"""The tracker's buttons and dialogs. Each is a form that makes a command, found here by its name."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from combat.encounter.table import Table
from combat.forms.actions.base import REGISTERED, Action, Menu
from combat.rules.combatant import Combatant


@cache
def every_action() -> dict[str, type[Action]]:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return dict(sorted(REGISTERED.items(), key=lambda item: item[1].place))


@cache
def _in_menu(menu: Menu) -> tuple[type[Action], ...]:
    return tuple(action for action in every_action().values() if menu in action.menus)


def offered(menu: Menu, table: Table, who: Combatant | None = None) -> list[type[Action]]:
    return [action for action in _in_menu(menu) if who is None or action.is_offered(table, who)]
