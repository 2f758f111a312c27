from catalog.models.entries import (
    MODELS,
    Armour,
    CatalogEntry,
    Character,
    Condition,
    Craft,
    Power,
    Structure,
    Weapon,
    power_index,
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
    "Power",
    "StockMark",
    "Structure",
    "Weapon",
    "power_index",
    "specs_of",
]
