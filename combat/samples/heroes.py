"""The crew who appear in the samples."""

from catalog.stats.characters import CharacterSpec
from catalog.stats.craft import CraftSpec
from combat.rules.combatant import Role
from combat.samples.builder import entry, hero


def smuggler() -> CharacterSpec:
    return hero(
        "Ilsa Marrek",
        "3D+1 2D+1 3D+2 3D 3D 2D+2",
        "blaster 5D+1, dodge 4D+2, stamina 4D, space transports 5D+2, starfighter piloting 5D, "
        "repulsorlift operation 5D, starship gunnery 4D+2, vehicle blasters 4D, command 4D",
        [entry("Heavy Blaster Pistol"), entry("Dagger")],
        [entry("Protective Vest")],
    )


def wookiee() -> CharacterSpec:
    return hero(
        "Tarruk",
        "2D+2 2D 3D 2D 5D 3D+1",
        "bowcaster 5D, dodge 3D, brawling 6D, melee combat 4D+1, stamina 6D, starship gunnery 5D, "
        "missile weapons 5D, armour repair 4D",
        [entry("Bowcaster"), entry("Vibroaxe")],
        [],
    )


def commando() -> CharacterSpec:
    return hero(
        "Dace Orlo",
        "3D+2 2D+2 2D+1 3D 3D+1 3D",
        "blaster 5D, dodge 4D, grenade 4D+2, stamina 4D, first aid 4D+1, demolitions 4D, starship gunnery 4D",
        [entry("Blaster Carbine"), entry("Fragmentation Grenade", quantity=2), entry("Vibroblade")],
        [entry("Protective Helmet"), entry("Field Armour")],
    )


def freighter() -> CraftSpec:
    ship: CraftSpec = entry("Millennium Falcon (Rebellion era)", name="Second Wind", source="")
    return ship


def crew() -> list[tuple[CharacterSpec, Role]]:
    """With their places aboard the freighter."""
    return [(smuggler(), Role.PILOT), (wookiee(), Role.GUNNER), (commando(), Role.GUNNER)]
