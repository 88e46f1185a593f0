"""Files and pastes in layouts that people use, with answers from outside the product."""

import json
import re
from pathlib import Path

import pytest

from engine.errors import InputError
from engine.showdown.problem import read_comparison
from engine.squares.reading import read_board
from engine.squares.solver import solve
from pokersite.files.reading import read_file
from pokersite.problems import batch_kinds

FOLDER = Path(__file__).parents[2] / "cases"
CASES = [
    json.loads(line)
    for name in ("reading", "reading-seats")
    for line in (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
]


def cases(key):
    return pytest.mark.parametrize("case", [c for c in CASES if key in c], ids=lambda c: c["about"])


@cases("score")
def test_pastes(case):
    assert solve(read_board(**case["request"])).score == case["score"]


@cases("error")
def test_refusals(case):
    with pytest.raises(InputError, match=case["error"][0]):
        read_comparison(**case["request"])


@cases("items")
def test_files(case):
    options = {name: value for name, value in case["options"].items() if name != "rearrange"}
    file = read_file(case["text"].encode(), defaults=options)
    for entry, wanted in zip(file, case["items"], strict=True):
        assert bool(entry.mistakes) == ("invalid" in wanted)
        if "name" in wanted:
            assert re.search(rf"\b{wanted['name']}\b", json.dumps(entry.extra))
        if entry.problem:
            result = batch_kinds()[file.kind].solve(entry.problem, lambda: False, id).as_dict()
            result["equity"] = pytest.approx([seat["equity"] for seat in result.get("seats", ())])
            assert all(result[key] == wanted[key] for key in wanted.keys() - {"name"})
