from catalog.models.entries import (
    MODELS,
    Armour,
    CatalogEntry,
    Character,
    Condition,
    Craft,
    Structure,
    Weapon,
    specs_of,
)
from catalog.models.house_rules import HouseRuleSet
from catalog.models.pictures import Picture
from catalog.models.stock import StockMark

__all__ = [
    "MODELS",
    "Armour",
    "CatalogEntry",
    "Character",
    "Condition",
    "Craft",
    "HouseRuleSet",
    "Picture",
    "StockMark",
    "Structure",
    "Weapon",
    "specs_of",
]
