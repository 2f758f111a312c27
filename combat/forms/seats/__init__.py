"""What a seated player can do. No form has a field for who acts: it is always the seat's own character."""

from combat.forms.seats.attack import SeatAttack
from combat.forms.seats.base import SeatForm
from combat.forms.seats.dodge import SeatDodge, can_dodge
from combat.forms.seats.medpac import SeatMedpac
from combat.forms.seats.move import SeatMove, SeatSpeed
from combat.forms.seats.power import SeatLetGo, SeatPower
from combat.forms.seats.reload import SeatReload, reloadable
from combat.forms.seats.rolls import SeatCheck, SeatInitiative
from combat.forms.seats.sheet import SeatItem, SeatRaise
from combat.forms.seats.stations import SeatJob, SeatJump, SeatShields

__all__ = ["FORMS", "SeatAttack", "SeatForm", "can_dodge", "reloadable"]

FORMS: dict[str, type[SeatForm]] = {
    "attack": SeatAttack,
    "check": SeatCheck,
    "dodge": SeatDodge,
    "initiative": SeatInitiative,
    "item": SeatItem,
    "job": SeatJob,
    "jump": SeatJump,
    "let-go": SeatLetGo,
    "medpac": SeatMedpac,
    "move": SeatMove,
    "power": SeatPower,
    "raise": SeatRaise,
    "reload": SeatReload,
    "shields": SeatShields,
    "speed": SeatSpeed,
}
