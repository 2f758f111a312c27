"""A sheet's row laid over the figures that its entry has now, as the text that its form takes."""

import re

from catalog.spec_forms import CharacterForm, WeaponForm
from catalog.statblocks.weapons import STRENGTH_DAMAGE
from catalog.stats.skills import skills_filled
from catalog.transfer.columns import SKILL
from catalog.transfer.validation import FormClass

Texts = dict[str, str]

_CLASSIC = re.compile(r"\d{1,2} ?D(?: ?\+ ?\d)?(?: ?/ ?\d{1,2} ?D(?: ?\+ ?\d)?)*", re.I)


def merged(form: FormClass, texts: Texts, kept: Texts) -> Texts:
    """Columns that the file lacks keep their figures."""
    if form is WeaponForm:
        return _weapon(texts, kept)
    return _character(texts, kept) if form is CharacterForm else kept | texts


def _weapon(texts: Texts, kept: Texts) -> Texts:
    """A new code brings new hit-point damage."""
    texts = _with_classic_damage(texts)
    code = texts.get("code", kept.get("code", "")).upper().replace(" ", "")
    if "damage" not in texts and code != kept.get("code"):
        kept = kept | {"damage": "", "structural": "", "per_strength_die": ""}
    whole = kept | texts
    return whole | {"kind": "melee"} if whole.get("adds_strength") and not whole.get("kind") else whole


def _with_classic_damage(texts: Texts) -> Texts:
    """A GM's own sheet has one Damage column, and it holds the book's `4D+1` or `STR+2D`."""
    name = "code" if texts.get("code") else "damage"
    text = texts.get(name, "")
    others = {key: value for key, value in texts.items() if key != name}
    if strength := STRENGTH_DAMAGE.fullmatch(text.upper()):
        return others | {"code": strength[1] or strength[2] or "0D", "adds_strength": "on"}
    if name == "damage" and _CLASSIC.fullmatch(text):
        return {"adds_strength": ""} | others | {"code": text}
    return texts


def _character(texts: Texts, kept: Texts) -> Texts:
    """A skill's own column stands over the list."""
    whole = kept | texts
    own = {name.removeprefix(SKILL): whole.pop(name) for name in texts if name.startswith(SKILL)}
    if not own:
        return whole
    # An empty cell clears its skill, but an empty combined skill says nothing of those that it combines.
    replaced = {*own, *(skill for name, code in own.items() if code for skill in skills_filled(name))}
    # Each is "name code". Those in the row's own list stay, so that a clash is reported.
    listed = whole.get("skills", "").split(", ")
    others = [each for each in listed if "skills" in texts or each.rpartition(" ")[0] not in replaced]
    return whole | {"skills": ", ".join([*others, *(f"{name} {code}" for name, code in own.items() if code)])}
