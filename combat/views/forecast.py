"""The forecast's page. The browser holds its progress, signed, and asks for one batch after another: so any
server process can answer, the fight may move on meanwhile, and a page that stops asking has cancelled."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from combat.encounter import storage
from combat.forecast import report
from combat.forecast.pool import WorkerError, worker
from combat.forecast.progress import ForecastProgress
from combat.forms.forecast import ForecastForm
from combat.services import history
from combat.views.access import own_encounter
from combat.views.responses import sentence

LOST = "This forecast can no longer be carried on. Press Forecast to start it again."
FAILED = "The forecast's process stopped. Carry on, or try fewer combatants or a lower round limit."


def _signer(pk: int) -> signing.Signer:
    return signing.Signer(salt=f"forecast:{pk}:{storage.FORMAT}")


def _progress(pk: int, study: ForecastProgress, running: bool) -> dict[str, Any]:
    return {
        "study": study,
        "token": _signer(pk).sign(signing.b64_encode(storage.pack(study)).decode()),
        "running": running and not study.is_finished,
        "verdicts": report.verdicts(study),
        "casualties": report.casualties(study) if study.now.fights else None,
        "even_answer": report.even_answer(study),
        "costs": report.costs(study),
        "threats": report.threats(study),
        "trials": report.trials(study),
    }


@login_required
@require_GET
def page(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    fight = history.current(encounter)
    form = ForecastForm(request.GET, fight)
    context = {"encounter": encounter, "fight": fight, "form": form, "obstacle": report.obstacle(fight)}
    if form.is_valid() and not context["obstacle"]:
        context |= _progress(pk, ForecastProgress(form.question()), running=True)
    return render(request, "forecast/page.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def batch(request: HttpRequest, pk: int) -> HttpResponse:
    own_encounter(request, pk)
    try:
        packed = signing.b64_decode(_signer(pk).unsign(request.POST.get("study", "")).encode())
    except signing.BadSignature:
        return sentence(LOST)
    before = study = storage.unpack(packed, ForecastProgress)
    running, failure = "stop" not in request.POST, ""
    if running:
        try:
            study = worker.carry_on(study)
        except WorkerError:
            running, failure = False, FAILED
    context = _progress(pk, study, running) | {"failure": failure}
    response = render(request, "forecast/results.html", context)
    if context["running"]:
        trigger_client_event(
            response, "forecast-queued" if study is before else "forecast-more", after="swap"
        )
    return response
