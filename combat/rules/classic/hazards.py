"""A hazard whose damage is resisted: one damage roll, which each victim resists for themselves."""

from collections.abc import Sequence

from combat.rules.classic.apply_damage import damage_pool, land, roll_damage
from combat.rules.classic.damage_dice import TrackOf
from combat.rules.classic.damage_tracks import DamageRoll, Kind
from combat.rules.combatant import Combatant, scale_of
from combat.rules.hazard import Hazard, HazardKind
from combat.rules.pools import Pool
from combat.rules.scene import Scene
from combat.rules.shown_rolls import ShownRoll


def set_off(scene: Scene, hazard: Hazard, victims: Sequence[Combatant], track_of: TrackOf) -> None:
    """Victims whose scale changes the damage dice have a roll of their own."""
    rolls: dict[Pool, tuple[int, str]] = {}
    shown: dict[Pool, list[ShownRoll]] = {}
    for chosen in victims:
        track = track_of(scene.get(chosen.id), scene.rules)
        hit = DamageRoll(
            code=hazard.damage,
            kind=Kind(hazard.kind),
            scale=hazard.scale or scale_of(chosen),
            direct=hazard.direct,
            absorbable=hazard.kind is not HazardKind.PHYSICAL,
        )
        pool = damage_pool(track, hit)
        if pool is None:
            hazard.spares(scene, chosen)
            continue
        if pool not in rolls:
            rolls[pool] = roll_damage(scene, pool, hit, hazard.roll_label, shown=shown.setdefault(pool, []))
        damage, dice = rolls[pool]
        land(scene, track, hit, damage, hazard.hits, dice, shown=shown[pool])
