"""One route for every action: GET shows its dialog and POST does it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from combat.encounter.table import Table
from combat.forms import actions
from combat.forms.actions.base import Action, Menu
from combat.rules.refusal import Refusal
from combat.services import fights, history
from combat.services.damage import Damaged
from combat.views.access import own_encounter
from combat.views.responses import BAD_INPUT, gm_view, parts, request_key, sentence
from combat.views.tracker import updated

# What says whom or what an action is for, and so travels with its dialog.
CARRIED = ("who", "rack", "item")


def _dialog(request: HttpRequest, action: Action, status: int = 200) -> HttpResponse:
    context = {
        "action": action,
        "carried": [(name, value) for name in CARRIED for value in action.params.getlist(name)],
        "tabs": actions.offered(Menu.ADD, action.table),
    }
    template = action.results_template if "results" in request.GET else action.template
    return parts(render_to_string(template, context, request), status=status)


@gm_view
@require_http_methods(["GET", "POST"])
def do(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    encounter, kind = own_encounter(request, pk), actions.every_action().get(name)
    if kind is None:
        raise Http404
    table = Table.of(history.current(encounter))
    if request.method == "GET":
        return _dialog(request, kind(encounter, table, request.GET))
    if fights.is_done(encounter, request_key(request)):
        return updated(encounter, request.POST, kind.affects_newer)
    action = kind(encounter, table, request.POST, request.POST)
    action.files = request.FILES
    in_dialog = "in-dialog" in request.POST
    if action.is_valid():
        try:
            action.perform(request_key(request))
        except Refusal as refusal:
            if not in_dialog or isinstance(refusal, Damaged):
                raise
            action.add_error(refusal.field if refusal.field in action.fields else None, refusal.reason)
        else:
            return updated(encounter, request.POST, kind.affects_newer)
    if in_dialog:
        return _dialog(request, action, BAD_INPUT)
    return sentence(" ".join(str(error) for errors in action.errors.values() for error in errors), BAD_INPUT)
