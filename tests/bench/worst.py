"""The rows of a survey that deserve a look."""

from collections.abc import Iterable
from typing import NamedTuple

from doors import Result

N_ROWS = 8
MAX_GROWTH = 7  # from ten minutes to sixty
MAX_HOLD = 0.1
NOISE = 0.1  # seconds, below which growth says nothing


class Row(NamedTuple):
    door: str
    size: str
    result: Result

    @property
    def name(self) -> str:
        return f"{self.result.case.name}, {self.door}"


def print_list(title: str, lines: Iterable[str]) -> None:
    print(f"\n### {title}\n")
    print("\n".join(f"- {line}" for line in lines) or "None.")


def print_ranking(title: str, figures: Iterable[tuple[float, str]], unit: str,
                  n_rows: int | None = N_ROWS) -> None:
    print_list(title, (f"{figure:,.1f} {unit}: {name}"
                       for figure, name in sorted(figures, reverse=True)[:n_rows]))


def find_growth(rows: list[Row]) -> Iterable[tuple[float, str]]:
    before = {row.name: row.result.seconds for row in rows if row.size == "10"}
    for row in rows:
        if row.size == "60" and row.result.seconds > NOISE and before.get(row.name):
            growth = row.result.seconds / before[row.name]
            if growth > MAX_GROWTH:
                yield growth, row.name


def print_worst(rows: list[Row], sizes: dict[str, str]) -> None:
    done = [row for row in rows if not row.result.refusal]

    print("\n## The worst")
    for size, label in sizes.items():
        these = [row for row in done if row.size == size]
        print_ranking(f"Slowest on {label}",
                      ((row.result.seconds * 1000, row.name) for row in these), "ms")
        if any(row.result.megabytes for row in these):
            print_ranking(f"Most memory on {label}",
                          ((row.result.megabytes, row.name) for row in these), "MB")

    if {"10", "60"} <= set(sizes):
        print_ranking(f"More than {MAX_GROWTH} times as long on an hour as on 10 min",
                      find_growth(done), "times", None)
    if any(row.door == "window" for row in rows):
        print_ranking(f"Holds of the window over {MAX_HOLD * 1000:.0f} ms",
                      ((row.result.hold * 1000, f"{row.name}, {sizes[row.size]}")
                       for row in done if row.result.hold > MAX_HOLD), "ms", None)
    print_list("Refused", (f"{row.name}, {sizes[row.size]}: {row.result.refusal}"
                           for row in rows if row.result.refusal))
