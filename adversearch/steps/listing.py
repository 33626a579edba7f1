"""The source of the functions that a run went through, as one list of lines."""

from collections.abc import Iterable
from types import CodeType

from adversearch.steps.frames import source_of


class Listing:
    def __init__(self, codes: Iterable[CodeType]) -> None:
        self.lines: list[str] = []
        self.numbers: list[int | None] = []  # counted from each function's first line
        self._row: dict[tuple[str, int], int] = {}
        for code in codes:
            if (code.co_filename, code.co_firstlineno) not in self._row:  # else nested in another
                self._add(code)

    def _add(self, code: CodeType) -> None:
        if not (source := source_of(code)):
            return
        if self.lines:
            self.lines.append("")
            self.numbers.append(None)
        for offset, line in enumerate(source.rstrip("\n").split("\n")):
            self._row[code.co_filename, code.co_firstlineno + offset] = len(self.lines)
            self.lines.append(line)
            self.numbers.append(offset + 1)

    def row(self, code: CodeType | None, line: int) -> int | None:
        """Where a line of a function stands in the listing. None if its source is not to be had."""
        return self._row.get((code.co_filename, line)) if code else None

    def row_of(self, fragment: str) -> int | None:
        """The one line of the course's own source that holds this code. None for no code."""
        if not (fragment and self.lines):
            return None
        rows = [row for row, line in enumerate(self.lines) if fragment in line]
        if len(rows) != 1:
            raise LookupError(f"{fragment!r} stands on {len(rows)} lines of the listing, not one.")
        return rows[0]

    def text(self, row: int | None) -> str:
        return "" if row is None else self.lines[row]
