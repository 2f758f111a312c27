"""The calculators' heaviest queries, as whole pages, with cold odds and a large catalog."""

from statistics import median
from time import perf_counter

from django.test import Client

from catalog.models import Weapon
from catalog.stats.die_codes import DieCode
from catalog.stats.gear import WeaponSpec
from catalog.stats.rolls import Roll
from catalog.store import save_all
from combat.rules import distributions

RUNS = 5
OTHER_WEAPONS = 1000
HEAVY = [
    WeaponSpec(
        name=f"Benchmark gun {place}",
        damage=(Roll(count, sides),),
        structural=(Roll(count, sides),),
        code=(DieCode.of(dice),),
        rate_of_fire=shots,
        non_energy=True,
    )
    for place, (count, sides, dice, shots) in enumerate(
        [
            (500, 2, 100, 1),
            (10, 100, 99, 1),
            (10, 25, 41, 4),
            (5, 50, 40, 4),
            (3, 100, 55, 3),
            (166, 2, 54, 3),
        ]
    )
]
SIX = "&".join(f"weapon{place}={weapon.name}" for place, weapon in enumerate(HEAVY, 1))
GURPS = "skill=40&aim=3&shots=16&ht=30&hp=50&damage=100d2&dr=100&seed=1"
QUERIES = [
    "hit-points/?strength=100D&dexterity=100D&stamina=100D",
    "armour/?energy=100D&physical=100D",
    "structure/?scale=capital&hull=100D&length=1000000&guns=100000",
    "to-hit/?skill=100D&dodge=100D&roll=20",
    "damage/?code=100D&scale=capital&hp=1000000&ahp=1000000",
    "damage/?weapon=Benchmark gun 1&hp=1000000&ahp=1000000",
    "die-caps/?chart=hit&code=100D&difficulty=350",
    "wing/?ships=100000&manoeuvrability=100D&space=9&hull=100D&cannon=100D&torpedo=100D",
    "command/?ships=100000&skill=1D&leader=100D&difficulty=1000",
    "shadowrun/?damage=9M&attack_dice=50&dodge_dice=50&body_dice=50&seed=1",
    "traveller/?skill=20&wound_dice=20&seed=1",
    "top-secret/?offense=150&shots=20&injury=1&seed=1",
    "twilight-2000/?skill=200&distance=60&shots=10&far_damage=100d2&seed=1",
    f"gurps/?edition=3e&{GURPS}",
    f"gurps/?edition=4e&{GURPS}",
    "side-by-side/?distance=60&mode=auto&aimed=1&weapon=Benchmark gun 2&skill=100D&shadowrun_dice=50",
    f"weapons/?skill=100D&target=Stormtrooper&{SIX}",
    f"weapons/?skill=100D&target=Star Destroyer&{SIX}",
    f"weapons/?skill=100D&target=Stormtrooper&rule_set=classic&{SIX}",
    f"weapons/?skill=100D&target=X-wing&rule_set=classic&{SIX}",
]


def milliseconds(client, query):
    distributions.of_roll.cache_clear()
    distributions.of_pool.cache_clear()
    start = perf_counter()
    page = client.get(f"/tools/{query}")
    taken = (perf_counter() - start) * 1000
    assert b"tool-answer" in page.content
    assert b"is-invalid" not in page.content
    return taken


def measure() -> dict[str, float]:
    """The median of whichever query is slowest."""
    others = (WeaponSpec(name=f"Benchmark spare {number}") for number in range(OTHER_WEAPONS))
    save_all([*HEAVY, *others], None)
    client = Client(SERVER_NAME="localhost")
    medians = [median(milliseconds(client, query) for _ in range(RUNS)) for query in QUERIES]
    Weapon.objects.filter(name__regex="^Benchmark (gun|spare) ").delete()
    return {"slowest_calculator_ms": max(medians)}
