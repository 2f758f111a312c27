"""Plays for portraits."""

from combat.encounter.commands.portraits import SetPortrait
from tests.combat.encounter.random_commands import play
from tests.pictures import name_for

PICTURES = (name_for("red"), name_for("blue"))


@play(SetPortrait, lambda pick: 0.3)
def _(pick):
    return SetPortrait(pick.several(), pick.one_of((*PICTURES, "")))
