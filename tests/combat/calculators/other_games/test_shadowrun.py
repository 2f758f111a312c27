from combat.calculators.other_games.shadowrun import (
    DamageCode,
    Level,
    ShadowrunShot,
    Terms,
    basic_rule,
    separate_dodge,
    wound,
)

NINE_M = DamageCode.parse("9M")


def test_the_basic_rule_puts_cover_on_the_attacker_and_never_spreads():
    shot = ShadowrunShot(damage=DamageCode.parse("6L"), rounds=6, spread=True, cover=3, armour=5, injury=2)
    assert basic_rule(shot) == Terms(7, 7, 7, DamageCode.parse("12S"))


def test_shot_rounds_hinder_the_dodge_in_place_of_helping_the_attack():
    shot = ShadowrunShot(damage=NINE_M, shot_bonus=1, visibility=2)
    assert (separate_dodge(shot).attack_tn, separate_dodge(shot).dodge_tn) == (4, 7)
    assert basic_rule(shot).attack_tn == 3


def test_one_round_cannot_be_spread():
    assert separate_dodge(ShadowrunShot(damage=NINE_M, spread=True)) == separate_dodge(
        ShadowrunShot(damage=NINE_M)
    )


def test_staging_takes_two_successes_a_level_and_stops_at_both_ends():
    terms = separate_dodge(ShadowrunShot(damage=NINE_M))
    by_body = [wound(terms, 7, 0, body) for body in range(12)]
    assert "".join(level or "-" for level in by_body) == "DDDDSSMMMLL-"
    assert wound(terms, 0, 0, 0) is None
    assert NINE_M.in_burst(10) == DamageCode(19, Level.DEADLY)
