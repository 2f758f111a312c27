"""Guns or whole blocks that are printed side by side, set one under another."""

import re
from itertools import pairwise, takewhile

from catalog.statblocks.labels import fields_in, is_label

_OPENING = re.compile(r"[ \t|*]{0,40}+([A-Za-z][A-Za-z ]{1,20}?)\*{0,2}(?::| \d{1,2}D)")
_GAP = re.compile(r"\t|\||(?<![:\s]) {2,}+(?=\S)")
_AFTER_GUN = re.compile(
    r"\b(?:cannon|launcher|projector|tube|batter(?:y|ie))s?(?: \([^()]*+\))?+ (?=\w)", re.I
)
_WIDEST = 300
_LEEWAY = 4  # characters by which a typed column may wander
_MOST_HEADINGS = 3
_MOST_ROWS = 40

Found = tuple[int, int, list[list[str]]]  # the first line, the line after the last, and the columns


def stacked(text: str) -> str:
    """It needs the text's own spacing, so it comes before any tidying."""
    lines = text.split("\n")
    result: list[str] = []
    at = done = 0
    while at < len(lines):
        found = _side_by_side(lines, done, at) or _under_names(lines, at)
        if found:
            start, at, columns = found
            result += lines[done:start] + [line for column in columns for line in ("", *column)]
            done = at
        else:
            at += 1
    return "\n".join(result + lines[done:])


def _side_by_side(lines: list[str], earliest: int, at: int) -> Found | None:
    """A line that has one label several times, as `Damage: 5D    Damage: 3D` does, shows the columns."""
    edges = _edges(lines[at])
    if not edges:
        return None
    spaced = len(_cells(lines[at])) == len(edges)
    rows: list[list[str]] = []
    while at + len(rows) < len(lines) and (row := _row(lines[at + len(rows)], edges, spaced=spaced)):
        rows.append(row)
    if len(rows) < 2:
        return None
    above = reversed(lines[max(earliest, at - _MOST_HEADINGS) : at])
    headings = list(takewhile(bool, (_headings(line, len(edges), spaced=spaced) for line in above)))
    columns = [[cell for cell in column if cell] for column in zip(*reversed(headings), *rows, strict=True)]
    return at - len(headings), at + len(rows), columns


def _edges(line: str) -> list[int]:
    opening = _OPENING.match(line) if len(line) < _WIDEST else None
    if not opening or line.count(opening[1]) < 2:
        return []
    edges = [one.start for one in fields_in(line)]
    return edges if len(edges) > 1 and all(line.startswith(opening[1], edge) for edge in edges) else []


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _GAP.split(line) if cell.strip()]


def _row(line: str, edges: list[int], *, spaced: bool) -> list[str]:
    """A cell for each column, or none where the columns have ended."""
    if len(line) >= _WIDEST:
        return []
    if not spaced:
        starts = [one.start for one in fields_in(line)]
        fits = len(starts) == len(edges) and not line[: starts[0]].strip()
        return [line[start:end] for start, end in pairwise([*starts, len(line)])] if fits else []
    cells = _cells(line)
    if len(cells) == len(edges):
        return cells
    if "\t" in line:
        cells = line.split("\t")
        return cells if len(cells) == len(edges) else []
    row, start = [""] * len(edges), 0
    for cell in cells:
        start = line.index(cell, start)
        column = next((at for at, edge in enumerate(edges) if abs(edge - start) <= _LEEWAY), None)
        if column is None or row[column]:
            return []
        row[column] = cell
        start += len(cell)
    return row if cells else []


def _headings(line: str, width: int, *, spaced: bool) -> list[str]:
    """With the spacing lost, only a word that ends a gun's name parts it from the next."""
    if len(line) >= _WIDEST or not re.search(r"\w", line):
        return []
    if spaced:
        cells = _cells(line)
    else:
        starts = [0, *(found.end() for found in _AFTER_GUN.finditer(line)), len(line)]
        cells = [line[start:end] for start, end in pairwise(starts)]
    return cells if len(cells) == width else []


def _under_names(lines: list[str], at: int) -> Found | None:
    """A table with the labels down its side and a name over each column."""
    names = _table_row(lines[at])[1:]
    if len(names) < 2 or not all(re.search("[A-Za-z]{3}", name) and not is_label(name) for name in names):
        return None
    rows: list[list[str]] = []
    end = at + 1
    while end < len(lines) and len(row := _table_row(lines[end])) == len(names) + 1:
        if any(cell.strip("- ") for cell in row):
            if not is_label(row[0]) or any(map(is_label, row[1:])) or len(rows) > _MOST_ROWS:
                break
            rows.append(row)
        elif end > at + 1:
            break
        end += 1
    if not any(re.match("damage|hull|body", row[0], re.I) for row in rows):
        return None
    columns = [
        [name, *(f"{row[0]}: {row[place]}" for row in rows if row[place])]
        for place, name in enumerate(names, 1)
    ]
    return at, end, columns


def _table_row(line: str) -> list[str]:
    cells = re.split(r"[|\t]", line.strip(" ").removeprefix("|").removesuffix("|"))
    return [cell.strip(" *:") for cell in cells] if len(line) < _WIDEST else []
