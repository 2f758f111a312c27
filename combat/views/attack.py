"""The attack panel's requests: preview, fire, and the answer to a paused roll."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from combat.encounter.table import Table
from combat.forms.attack_panel import FOR_TABLE, AttackPanel, Values, posted_values
from combat.models import Encounter
from combat.rules.attack import Attack
from combat.rules.refusal import Refusal
from combat.services import fights, history, panel_memory, pending
from combat.views import attack_panel_html
from combat.views.access import own_encounter
from combat.views.responses import BAD_INPUT, gm_view, parts, request_key, whole_number
from combat.views.tracker import board_html, updated


def _remember(encounter: Encounter, notes: Values, panel: AttackPanel, position: int, attack: Values) -> None:
    if (newer := panel_memory.with_choices(notes, panel.chosen_table_dice(), position, attack)) != notes:
        panel_memory.save(encounter, newer)


def _unusual(panel: AttackPanel) -> Values:
    """The panel's values, if it would not open on them by itself. Dice that were typed are not kept."""

    def chosen(values: Values) -> Values:
        names = (*Attack.__struct_fields__, "spread", "reveal", *FOR_TABLE, *(["volley"] * panel.is_volley))
        return {name: values[name] for name in names if values.get(name)}

    values, asked_again = chosen(panel.values), panel.is_second_attack and not panel.is_unasked
    if values == chosen(panel.usual_values()) and not asked_again:
        return {}
    return values | {"turn": str(panel.table.fight.turn), "again": "on" if asked_again else ""}


def _after_rolling(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    """One attack's modifiers stay in view while it waits for a roll, and no longer."""
    return updated(encounter, request.POST if pending.for_gm(encounter) else None)


@gm_view
@require_POST
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    notes = panel_memory.recall(encounter)
    panel = attack_panel_html.kept_panel(history.current(encounter), notes, request.POST)
    revision = encounter.revision
    # A roll that is waiting must land in the situation that it was asked for in.
    if request.POST.get("chosen") and not pending.for_gm(encounter):
        _remember(encounter, notes, panel, encounter.position, {})
        _line_up(encounter, panel)
    board = board_html(encounter, history.current(encounter)) if encounter.revision != revision else ""
    return parts(board, attack_panel_html.html(encounter, panel))


def _line_up(encounter: Encounter, panel: AttackPanel) -> None:
    if not panel.table.fight.finished and (command := panel.line_up()):
        panel_memory.line_up(encounter, command)
        if not panel.is_on_map:  # where what is entered stays the panel's, for one attack
            panel.in_fight = {}


@gm_view
@require_POST
def fire(request: HttpRequest, pk: int) -> HttpResponse:
    encounter, posted = own_encounter(request, pk), posted_values(request.POST)
    if fights.is_done(encounter, request_key(request)):
        return _after_rolling(request, encounter)
    table = Table.of(history.current(encounter))
    # The panel would choose someone else, and a shot must never go astray.
    table.each((posted.get("attacker", ""), posted.get("target", "")))
    notes, position = panel_memory.recall(encounter), encounter.position
    panel = AttackPanel(table, notes, posted, as_shown=True)
    if panel.form.is_valid():
        try:
            if panel.is_volley and panel.has_entered_situation:
                _line_up(encounter, panel)
            table_dice = fights.TableDice(*panel.form.dice(), rescue=True)
            fights.perform(encounter, panel.command(), request_key(request), table_dice)
        except Refusal as refusal:
            panel.refuse(refusal)
        else:
            _remember(encounter, notes, panel, position, _unusual(panel))
            return _after_rolling(request, encounter)
    return parts(attack_panel_html.html(encounter, panel), status=BAD_INPUT)


@gm_view
@require_POST
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    encounter, waiting = own_encounter(request, pk), whole_number(request, "pending")
    text, how = request.POST.get("answer", "")[:1000], request.POST.get("how")
    if how == "cancel":
        pending.cancel(encounter, waiting, request_key(request))
        return updated(encounter, request.POST)
    try:
        pending.answer(encounter, waiting, text, request_key(request), roll_the_rest=how == "rest")
    except Refusal as refusal:
        if not encounter.pending.filter(pk=waiting).exists():
            raise
        panel = attack_panel_html.kept_panel(
            history.current(encounter), panel_memory.recall(encounter), request.POST
        )
        return parts(attack_panel_html.html(encounter, panel, refusal.reason, text), status=BAD_INPUT)
    return _after_rolling(request, encounter)
