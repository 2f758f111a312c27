"""The finder, on a small package. Each case is a fresh process, since the order of imports counts."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parents[2]
FILES = {
    "__init__.py": """
        from catalog.compat.finder import serve_old_names
        serve_old_names(__file__)
    """,
    "weapons.py": """
        from dataclasses import dataclass

        def damage(): return 5
        def doubled(): return 2 * damage()

        @dataclass
        class Rifle:
            shots: int
            def fire(self): return self.shots - 1
    """,
    "listed.py": """
        __all__ = ["shown"]
        shown, unlisted = 1, 2
    """,
    "games/__init__.py": "",
    "games/cards.py": "DECK = 76",
    "compat/__init__.py": "",
    "compat/adapters.py": """
        from armoury.weapons import damage

        MOST = 100
        def harm_of(times): return times * damage()
        def fire_twice(self): return self.shots - 2
        is_empty = property(lambda self: not self.shots)
    """,
    "compat/old_names.toml": """
        [modules]
        "armoury.arms" = "armoury.weapons"
        "armoury.older_arms" = "armoury.arms"

        [names."armoury.arms"]
        harm = "damage"
        Gun = "Rifle"
        "Gun.shoot" = "fire"
        "Gun.ammunition" = "shots"
        "Gun.shoot_twice" = "armoury.compat.adapters.fire_twice"
        "Gun.is_empty" = "armoury.compat.adapters.is_empty"
        "Gun.MOST" = "armoury.compat.adapters.MOST"

        [names."armoury.listed"]
        seen = "shown"
    """,
    "compat/second_table.toml": """
        [modules]
        "armoury.pastimes" = ""
        "armoury.pastimes.sabacc" = "armoury.games.cards"

        [names."armoury.older_arms"]
        harm_of = "armoury.compat.adapters.harm_of"
        DECK = "armoury.games.cards.DECK"

        [names."armoury.pastimes"]
        CARDS = "armoury.games.cards.DECK"
    """,
}
CASES = {
    "old path first": """
        import armoury.arms, armoury.weapons
        assert armoury.arms is armoury.weapons
        assert armoury.arms.__name__ == armoury.arms.__spec__.name == "armoury.weapons"
        assert armoury.arms.harm is armoury.weapons.damage
    """,
    "new path first": """
        import armoury.weapons, armoury.arms
        assert armoury.arms is armoury.weapons
        assert armoury.arms.harm is armoury.weapons.damage
    """,
    "from the package": """
        from armoury import arms, older_arms, weapons
        assert arms is older_arms is weapons
    """,
    "a moved package": """
        from armoury.pastimes import CARDS, sabacc
        from armoury.games import cards
        assert sabacc is cards and CARDS == 76
    """,
    "star": """
        from armoury.arms import *
        from armoury.listed import *
        assert (harm(), doubled(), harm_of(3), Gun, seen, shown) == (5, 10, 15, Rifle, 1, 1)
        assert "unlisted" not in globals()
    """,
    "an adapter loads only when it is used": """
        import sys, armoury.weapons
        assert "armoury.compat.adapters" not in sys.modules
        assert armoury.weapons.harm_of(2) == 10
    """,
    "old attributes": """
        from armoury.arms import Gun
        gun = Gun(6)
        assert (gun.shoot(), gun.ammunition, gun.shoot_twice(), gun.is_empty) == (5, 6, 4, False)
        assert (Gun.shoot(gun), Gun.MOST) == (5, 100)
    """,
    "patching": """
        from unittest import mock
        from armoury import weapons
        from armoury.games import cards
        for path in ("armoury.arms.damage", "armoury.arms.harm"):
            with mock.patch(path, return_value=1):
                assert weapons.doubled() == 2
            assert weapons.doubled() == 10 and weapons.harm is weapons.damage
        with mock.patch("armoury.arms.DECK", 52):
            assert cards.DECK == 52
        assert cards.DECK == 76
    """,
    "pickling": r"""
        import pickle
        gun = pickle.loads(b"carmoury.arms\nGun\n(I6\ntR.")
        from armoury.weapons import Rifle
        assert gun == Rifle(6) == pickle.loads(pickle.dumps(gun))
    """,
    "names that never were": """
        from unittest import TestCase
        with TestCase().assertRaisesRegex(ImportError, "cannot import name 'bowcaster'"):
            from armoury.arms import bowcaster
        with TestCase().assertRaises(ModuleNotFoundError):
            import armoury.pastimes.cards
    """,
}


@pytest.mark.parametrize("case", CASES)
def test_old_names(tmp_path, case):
    for name, text in FILES.items():
        file = tmp_path / "armoury" / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(dedent(text))
    program = f"import sys; sys.path.append({str(tmp_path)!r})\n{dedent(CASES[case])}"

    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
