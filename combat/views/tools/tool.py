"""One view for every calculator: the form and its answer, as a page or as JSON."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from catalog.stats.die_codes import DieCode
from combat.charts import Bars, Columns, Distribution
from combat.forms.tools.base import MOST_SEED, ShotForm, ToolForm
from combat.rules.other_games.rolled_shot import Story

FormT = TypeVar("FormT", bound=ToolForm)
JSON_DECIMALS = 6


@dataclass(frozen=True)
class Table:
    """The first cell of each row heads it."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Answer:
    data: dict[str, Any]  # the JSON
    figures: Sequence[tuple[object, str]] = ()  # the headline: each a figure and what it is
    working: str = ""
    story: Story | None = None
    charts: Sequence[Bars | Columns | Distribution] = ()
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()  # empty ones are skipped


@dataclass(frozen=True)
class Tool(Generic[FormT]):
    name: str
    title: str
    purpose: str
    form: type[FormT]
    answer: Callable[[FormT], Answer]

    def view(self, request: HttpRequest) -> HttpResponse:
        signed_in = request.user.is_authenticated
        if request.GET.get("format") == "json":
            return self._json(self.form(request.GET, signed_in=signed_in))
        asked = any(name in request.GET for name in self.form.base_fields)
        form = self.form(request.GET if asked else self.form.example, signed_in=signed_in)
        context = {
            "tool": self,
            "form": form,
            "answer": self.answer(form) if form.is_valid() else None,
            "next_seed": secrets.randbelow(MOST_SEED) + 1 if isinstance(form, ShotForm) else None,
        }
        return render(request, "tools/tool.html", context)

    def _json(self, form: FormT) -> JsonResponse:
        if not form.is_valid():
            return JsonResponse(
                {"errors": {name: list(why) for name, why in form.errors.items()}}, status=400
            )
        answer = self.answer(form)
        told = {"steps": answer.story.steps, "result": answer.story.result} if answer.story else {}
        return JsonResponse(_plain(answer.data | told))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return round(value, JSON_DECIMALS) + 0.0  # adding clears the sign of -0.0
    return str(value) if isinstance(value, DieCode) else value


def itemised(start: str, modifiers: Mapping[str, int]) -> str:
    """Such as: Skill 12 · range −9 · accuracy +11."""
    listed = (f"{name} {amount:+}".replace(" -", " −") for name, amount in modifiers.items() if amount)
    return " · ".join((start, *listed))
