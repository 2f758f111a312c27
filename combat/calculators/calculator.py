"""What every calculator shares: a form, and one view that gives its answer as a page or as JSON."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from crispy_forms.helper import FormHelper
from crispy_forms.layout import HTML, Div, Fieldset, Layout
from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from catalog import lookup
from catalog.stats.die_codes import DieCode
from catalog.stats.house_rules import HouseRules
from catalog.stats.value import Value
from combat.calculators.other_games.rolled_shot import RolledShot
from combat.charts import Bars, Columns, Distribution

JSON_DECIMALS = 6


class CalculatorForm(forms.Form):
    example: ClassVar[dict[str, str]]  # the query that the page opens with
    legends: ClassVar[dict[str, str]]  # by the first field under each
    folded: ClassVar[tuple[str, ...]] = ()  # likewise
    wide: ClassVar[tuple[str, ...]] = ()

    def __init__(self, query: Mapping[str, Any], *, signed_in: bool = False) -> None:
        super().__init__(query)
        self.signed_in = signed_in
        self.fit_fields()

    @classmethod
    def worked_example(cls, *, signed_in: bool) -> Self:
        """The example, or the first of the others that works with the catalog as it is."""
        form = cls(cls.example, signed_in=signed_in)
        if form.is_valid():
            return form
        others = (cls(query, signed_in=signed_in) for query in form.other_examples())
        return next((other for other in others if other.is_valid()), form)

    def other_examples(self) -> Iterable[dict[str, str]]:
        """Asked of the example's form when an entry that it names has been deleted, renamed or changed."""
        return ()

    def fit_fields(self) -> None:
        """Makes whatever change to the fields depends on the query or the catalog."""

    @cached_property
    def rules(self) -> HouseRules:
        return lookup.house_rules()

    def given(self, *leaving_out: str) -> dict[str, Any]:
        """The fields that were filled in. The rest keep the defaults of the rules, and so have no effect."""
        filled = {name: value for name, value in self.cleaned_data.items() if value is not None}
        return {name: value for name, value in filled.items() if name not in ("seed", *leaving_out)}

    def blanks(self) -> tuple[Value, ...]:
        """The values whose figures stand in for empty fields, and show in them."""
        return ()

    def next_seed(self) -> int | None:
        """For the button that rolls the shot. None where there is nothing to roll."""
        return None

    def clean(self) -> None:
        if not self.errors:
            self.check_together()

    def check_together(self) -> None:
        """Adds the errors that lie between fields, once each is sound by itself."""

    @property
    def helper(self) -> FormHelper:
        groups: list[list[str]] = []
        for name in self.fields:
            if name in self.legends:
                groups.append([])
            if name != "seed":
                groups[-1].append(name)
        helper = FormHelper()
        helper.form_tag, helper.disable_csrf, helper.include_media = False, True, False
        helper.layout = Layout(*map(self._group, groups))
        return helper

    def _group(self, names: list[str]) -> Layout:
        legend, cells = self.legends[names[0]], Div(*map(self._cell, names), css_class="tool-fields")
        if names[0] not in self.folded:
            return Layout(Fieldset(legend, cells))
        state = " open" if any(self.data.get(name) for name in names) else ""
        return Layout(HTML(f"<details{state}><summary>{legend}</summary>"), cells, HTML("</details>"))

    def _cell(self, name: str) -> Div:
        field = self.fields[name]
        blank = next((getattr(value, name) for value in self.blanks() if hasattr(value, name)), None)
        if isinstance(field.widget, forms.TextInput) and not field.required and blank is not None:
            field.widget.attrs["placeholder"] = str(blank)
        field.widget.attrs["data-keep-typed"] = True
        return Div(name, css_class="tool-wide" if name in self.wide else None)


FormT = TypeVar("FormT", bound=CalculatorForm)


@dataclass(frozen=True)
class AnswerTable:
    """The first cell of each row heads it."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Answer:
    data: dict[str, Any]  # the JSON
    figures: Sequence[tuple[object, str]] = ()  # the headline: each a figure and what it is
    working: str = ""
    story: RolledShot | None = None
    charts: Sequence[Bars | Columns | Distribution] = ()
    tables: Sequence[AnswerTable] = ()
    notes: Sequence[str] = ()  # empty ones are skipped


@dataclass(frozen=True)
class Calculator(Generic[FormT]):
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
        form = (
            self.form(request.GET, signed_in=signed_in)
            if asked
            else self.form.worked_example(signed_in=signed_in)
        )
        context = {
            "calculator": self,
            "form": form,
            "answer": self.answer(form) if form.is_valid() else None,
            "next_seed": form.next_seed(),
        }
        return render(request, "calculators/calculator.html", context)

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
