"""`swgm --reload`: starts the server again whenever a source file is edited."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from uvicorn.supervisors.statreload import StatReload

PACKAGES = ("swgm", "combat", "catalog")
ROOT = Path(__file__).resolve().parents[2]


class Reloader(StatReload):
    """uvicorn's own watches only Python, but templates, static files and stock data are read at start too."""

    def startup(self) -> None:
        self._edited_at = self._edit_times()
        super().startup()

    def should_restart(self) -> list[Path] | None:
        """uvicorn's own forgets the files at each start, and so misses an edit made just then."""
        self.pause()
        before, self._edited_at = self._edited_at, self._edit_times()
        return [path for path, at in self._edited_at.items() if at != before.get(path)] or None

    def _edit_times(self) -> dict[Path, int]:
        times = {}
        for path in self.iter_py_files():
            with suppress(FileNotFoundError):  # an editor is replacing it
                times[path] = path.stat().st_mtime_ns
        return times

    def iter_py_files(self) -> Iterator[Path]:
        code = [ROOT / package for package in PACKAGES]
        for folder in [*code, settings.ASSETS_DIR / "templates", settings.ASSETS_DIR / "static"]:
            yield from filter(_is_source, folder.rglob("*"))


def _is_source(path: Path) -> bool:
    """Python and editors leave files of their own beside the source."""
    return not (path.name.startswith(".") or "__pycache__" in path.parts or path.is_dir())
