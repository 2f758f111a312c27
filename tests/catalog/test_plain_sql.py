import re
from pathlib import Path

import catalog


def test_plain_sql_stays_in_one_module():
    """Whoever renames a column then has one place to look."""
    plain_sql = re.compile(r"\.cursor\(|\.raw\(|\.extra\(|RawSQL")
    modules = Path(catalog.__file__).parent.rglob("*.py")
    assert [path.name for path in modules if plain_sql.search(path.read_text("utf-8"))] == ["bulk.py"]
