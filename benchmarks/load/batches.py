"""How a batch's time and memory grow with its size."""

import re
from pathlib import Path
from time import perf_counter

from benchmarks.load import setups
from benchmarks.reporting import duration, print_table

SIZES = (1_000, 10_000, 50_000)


def report() -> None:
    headings = ["Pairs of hands", "Upload", "Until done", "For each item", "Export", "Peak memory"]
    print_table(headings, map(_row, SIZES))


def _row(size: int) -> list[str]:
    file = setups.file_of_hands(size)
    with setups.running(setups.EMBEDDED) as (_, site):
        site.finished(site.upload(setups.file_of_hands(10)))
        start = perf_counter()
        batch = site.upload(file)
        uploaded = perf_counter()
        while not (batch := site.read(batch, wait=30))["finished_at"]:
            pass
        done = perf_counter()
        rows = site.get(batch["url"] + "export.csv").text.splitlines()
        exported = perf_counter()
        [peak] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{site.pid}/status").read_text())
    if (batch["result"]["done"], len(rows)) != (size, size + 1):
        raise RuntimeError(f"items went missing: {batch['result']}")
    times = (uploaded - start, done - start, (done - start) / size, exported - done)
    return [f"{size:,}", *map(duration, times), f"{int(peak) / 1024:.0f} MB"]
