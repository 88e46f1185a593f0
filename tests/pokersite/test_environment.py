import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from pokersite import environment


@pytest.mark.parametrize(
    ("text", "rate"),
    [("600/min", (600, 60)), ("5 / Second", (5, 1)), ("100/day", (100, 86400)), ("OFF", None)],
)
def test_rates(text, rate):
    assert environment.rate(text) == rate


def test_origins_lose_their_final_slash():
    assert environment.origins("https://A.example/, http://localhost:3000") == [
        "https://a.example",
        "http://localhost:3000",
    ]


def test_processes_that_start_together_agree_on_a_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(environment.stored_secret_key, [tmp_path] * 8))
    [file] = tmp_path.iterdir()
    assert len(key) >= 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
