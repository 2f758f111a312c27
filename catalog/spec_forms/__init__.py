"""Forms that edit a spec and need no database. The admin, the tracker and imports all validate with them."""

from typing import Any

from catalog.spec_forms.base import SpecForm
from catalog.spec_forms.characters import CharacterForm
from catalog.spec_forms.craft import CraftForm, GunForm, StructureForm
from catalog.spec_forms.effects import ConditionForm
from catalog.spec_forms.gear import ArmourForm, WeaponForm
from catalog.spec_forms.powers import PowerForm

FORMS: dict[str, type[SpecForm[Any]]] = {
    "weapon": WeaponForm,
    "armour": ArmourForm,
    "character": CharacterForm,
    "craft": CraftForm,
    "structure": StructureForm,
    "condition": ConditionForm,
    "power": PowerForm,
}

__all__ = [
    "FORMS",
    "ArmourForm",
    "CharacterForm",
    "ConditionForm",
    "CraftForm",
    "GunForm",
    "PowerForm",
    "SpecForm",
    "StructureForm",
    "WeaponForm",
]
