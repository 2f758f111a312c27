"""One shot in each game, with that game's rifle, a trained shooter and an average, unarmoured target."""

from collections.abc import Iterator

from msgspec.structs import replace

from catalog.stats.ranges import Band, Ranges
from catalog.stats.rolls import Roll
from catalog.stats.value import Value
from combat.calculators.other_games import gurps, shadowrun, top_secret, traveller, twilight
from combat.rules.log_lines import plural

# Of the bands in Traveller and Top Secret, all that is known is that 50 m is medium. A blaster rifle's agree.
KNOWN_DISTANCE = 50
BORROWED_RANGES = Ranges(3, 30, 100, 300)
TRAVELLER_RANGES = dict(zip(Band, traveller.TravellerRange, strict=False))
TRAVELLER_DEXTERITY = 7
SHADOWRUN_BODY = 3
SHADOWRUN_BURST = 3


class SameShot(Value, frozen=True, kw_only=True):
    distance: float
    aimed: bool = False
    automatic: bool = False

    gurps_skill: int = 12
    traveller_skill: int = 2
    offense: int = 65
    twilight_skill: int = 74
    shadowrun_dice: int = 6

    band: Band | None = None
    injury: int | None = None
    far_damage: Roll | None = None
    shadowrun_damage: shadowrun.DamageCode = shadowrun.DamageCode(9, shadowrun.Level.MODERATE)
    shadowrun_tn: int = 4


class GameOdds(Value, frozen=True):
    """A chance is a few words where there is none to give."""

    game: str
    hit: float | str
    down: float | str
    remarks: tuple[str, ...] = ()


NOT_KNOWN = "Not known"
NO_AIMING = "Its rule for aiming is not known."


def rows(setting: SameShot) -> Iterator[GameOdds]:
    yield _shadowrun(setting)
    band = setting.band or BORROWED_RANGES.band(setting.distance)
    if band is None:
        yield from (
            GameOdds(game, NOT_KNOWN, NOT_KNOWN, _banded(setting, None))
            for game in ("Traveller", "Top Secret")
        )
    else:
        yield _traveller(setting, band)
        yield _top_secret(setting, band)
    yield _twilight(setting)
    yield from (_gurps(setting, edition) for edition in gurps.Edition)


def _banded(setting: SameShot, band: str | None) -> tuple[str, ...]:
    if band is None:
        return ("Its range band at this distance is not known.",)
    sure = setting.band or setting.distance == KNOWN_DISTANCE
    where = f"{band.capitalize()} range{'' if sure else ' is assumed: its bands in metres are not known'}."
    return (where, NO_AIMING) if setting.aimed else (where,)


def _shadowrun(setting: SameShot) -> GameOdds:
    shot = shadowrun.ShadowrunShot(
        damage=setting.shadowrun_damage,
        tn=setting.shadowrun_tn,
        rounds=SHADOWRUN_BURST if setting.automatic else 1,
        attack_dice=setting.shadowrun_dice,
        body_dice=SHADOWRUN_BODY,
    )
    terms = shadowrun.separate_dodge(shot)
    odds = shadowrun.odds(shot, terms)
    assumed = f"{terms.damage} at TN {terms.attack_tn} is assumed: its rifle and modifiers are not known."
    return GameOdds("Shadowrun", odds.hit, odds.wounds[shadowrun.Level.DEADLY], (assumed,))


def _traveller(setting: SameShot, band: Band) -> GameOdds:
    shot = traveller.TravellerShot(
        skill=setting.traveller_skill,
        dexterity=TRAVELLER_DEXTERITY,
        range=TRAVELLER_RANGES[band],
        armour=traveller.TravellerArmour.NOTHING,
        automatic=setting.automatic,
    )
    remarks = _banded(setting, TRAVELLER_RANGES[band])
    return GameOdds("Traveller", traveller.chance_to_hit(shot), traveller.chance_to_drop(shot), remarks)


def _top_secret(setting: SameShot, band: Band) -> GameOdds:
    shot = top_secret.TopSecretShot(offense=setting.offense, range=band, injury=setting.injury)
    shot = replace(shot, shots=shot.rate) if setting.automatic else shot
    down, remarks = top_secret.chance_to_drop(shot), (_fired(shot.shots), *_banded(setting, band))
    if down is None:
        return GameOdds(
            "Top Secret",
            top_secret.chance_to_hit(shot),
            NOT_KNOWN,
            (*remarks, "Its injury chart is not known."),
        )
    return GameOdds("Top Secret", top_secret.chance_to_hit(shot), down, remarks)


def _twilight(setting: SameShot) -> GameOdds:
    game = "Twilight: 2000"
    shot = twilight.TwilightShot(
        skill=setting.twilight_skill,
        distance=setting.distance,
        aimed=setting.aimed,
        far_damage=setting.far_damage,
    )
    if shot.distance > shot.reach:
        return GameOdds(game, NOT_KNOWN, NOT_KNOWN, (f"Its rules past {shot.reach} m are not known.",))
    shot = replace(shot, shots=shot.rof) if setting.automatic else shot
    hit, down = twilight.chance_to_hit(shot), twilight.chance_to_drop(shot)
    if down is None:
        return GameOdds(
            game, hit, NOT_KNOWN, (_fired(shot.shots), "Its damage past close range is not known.")
        )
    return GameOdds(
        game, hit, down, (_fired(shot.shots), "Body hits are assumed: its location chart is not known.")
    )


def _gurps(setting: SameShot, edition: gurps.Edition) -> GameOdds:
    game, rifle = f"GURPS {edition.label}", gurps.RIFLES[edition]
    if setting.distance > gurps.FARTHEST:
        return GameOdds(
            game, NOT_KNOWN, NOT_KNOWN, (f"Its rules past {gurps.FARTHEST} yards are not known.",)
        )
    shot = gurps.GurpsShot(
        edition=edition,
        rifle=rifle,
        skill=setting.gurps_skill,
        distance=setting.distance,
        aim=int(setting.aimed),
        automatic=setting.automatic,
        shots=rifle.auto_rate if setting.automatic else 1,
    )
    remarks = [_fired(shot.shots)]
    if edition is gurps.Edition.SECOND and not setting.aimed:
        remarks.append("Body hits are assumed: its location table is not known.")
    if edition.is_third and setting.automatic:
        remarks.append("Its table of hits is only partly known.")
    odds = gurps.chances(shot)
    return GameOdds(game, gurps.chance_to_hit(shot), odds.down if odds else NOT_KNOWN, tuple(remarks))


def _fired(shots: int) -> str:
    return f"{plural(shots, 'shot')}."
