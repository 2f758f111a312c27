"""Whether the catalog or the house rules have moved on since a fight copied them."""

from catalog import lookup, stock
from catalog.kinds import with_other_names
from catalog.stats.conditions import ConditionSpec
from combat.encounter import catalog_updates
from combat.encounter.commands.fight import TakeUpdates
from combat.encounter.state import Fight
from combat.rules.scene import IMPOSED


def offer(fight: Fight) -> TakeUpdates:
    """A fight keeps its copy of whatever has been deleted."""
    everyone = (*fight.combatants, *fight.waiting)
    found = lookup.specs(catalog_updates.sources(everyone))
    found |= lookup.powers_named(catalog_updates.unlinked_powers(everyone))
    names = lookup.other_weapon_names(found.values())
    catalog = {
        key: with_other_names(spec, names)
        for key, spec in found.items()
        if not isinstance(spec, ConditionSpec)
    }
    chosen = lookup.house_rule_set(fight.rules_source)
    rules = chosen.rules if chosen and chosen.pk == fight.rules_source else fight.rules
    presets = stock.conditions(IMPOSED) if fight.presets else ()
    return TakeUpdates(catalog, rules, fight.rules_source, presets)


def outdated(fight: Fight) -> list[str]:
    """The names of whatever `offer` would change."""
    newer = offer(fight)
    everyone = (*fight.combatants, *fight.waiting)
    names = [who.sheet.name for who in everyone if catalog_updates.is_outdated(who, newer.catalog)]
    names += [spec.name for spec in newer.presets or () if spec not in fight.presets]
    return [*dict.fromkeys(names), *(["the house rules"] if newer.rules != fight.rules else [])]
