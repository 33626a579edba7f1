"""Making a class's worksheets, and marking them."""

import csv
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import Row, side_by_side, within

STUDENTS, SECONDS = 300, 60


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:

        def command(words: str) -> float:
            line = [sys.executable, "-m", "adversearch", *words.split()]
            job = partial(subprocess.run, line, cwd=folder, check=True, capture_output=True)
            return side_by_side(job, rounds=1)[0]

        roster = "".join(f"s{number},\n" for number in range(STUDENTS))
        Path(folder, "class.csv").write_text(f"Student ID,Homework\n{roster}", "utf-8")
        making = command("worksheet class.csv --out sheets")
        with Path(folder, "sheets/key.csv").open(encoding="utf-8-sig", newline="") as file:
            key = list(csv.DictReader(file))
        # Every other answer is the previous student's, since a diagnosis costs more than a tick.
        questions = len(key) // STUDENTS
        typed = [
            (row["id"], row["question"], key[n - n % 2 * questions]["answer"])
            for n, row in enumerate(key)
        ]
        with Path(folder, "typed.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("ID", "question", "answer"), *typed])
        marking = command("mark sheets typed.csv --out out --gradebook class.csv --column Homework")
    yield within(f"Worksheets for {STUDENTS} students, {questions} questions each", making, SECONDS)
    yield within("Marking their answers, half of them copied", marking, SECONDS)
