import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.sites import Deployment
from tests.problems import BOARD_SCORE


def trimmed(now, then):
    """`now` without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: trimmed(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list):
        return [trimmed(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.slow
@pytest.mark.parametrize(
    "dump", sorted(Path(__file__).parent.glob("*.sql")), ids=lambda it: it.stem
)
def test_what_a_release_stored_opens_whole(dump, tmp_path):
    record = json.loads(dump.with_suffix(".json").read_text())
    with closing(sqlite3.connect(tmp_path / "pokersite.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    with Deployment(tmp_path, POKERSITE_DATA_DIR=tmp_path) as deployment:
        site = deployment.serve()
        for path, then in record["replies"].items():
            text = site.get(path).text.replace(site.url, "")
            assert trimmed(json.loads(text), then) == then
            assert all(site.get(link).ok for link in re.findall(r'"share_url":"([^"]+)"', text))
        assert site.finished(record["queued"])["result"]["score"] == BOARD_SCORE
        assert site.as_owner("DELETE", record["queued"]).status_code == 204
