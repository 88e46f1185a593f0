"""Printing measurements as Markdown."""

import platform
from collections.abc import Iterable, Sequence
from pathlib import Path


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (headings, ["---", *["---:"] * (len(headings) - 1)]):
        print(f"| {' | '.join(row)} |")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def duration(seconds: float) -> str:
    """To two significant digits."""
    units = (("days", 86_400), ("h", 3_600), ("min", 60), ("s", 1), ("ms", 1e-3))
    unit, length = next((each for each in units if seconds >= each[1]), ("µs", 1e-6))
    return f"{float(f'{seconds / length:.2g}'):g} {unit}"


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())
