"""A kind that is only declared, in `toy.py`, works everywhere."""

import subprocess
import sys
from pathlib import Path

TOY = [sys.executable, Path(__file__).with_name("toy.py")]
TABLE = "name,pile,black\nAda,AH KD 2S,\nBo,AH KD 2S,yes\nCy,AH 1D,\n"


def test_it_works_in_the_api_the_history_and_a_batch(deployment):
    site = deployment.serve(command=TOY)
    body = {"pile": "A♥ kd 2s"}
    job = site.finished(site.request("POST", "/api/v1/tallies/", json=body).json())
    assert (job["pile"], job["result"]["score"]) == (["AH", "KD", "2S"], 2)
    assert site.request("POST", "/api/v1/instant/tallies/", json=body).json()["score"] == 2
    assert site.get("/api/v1/tallies/", min_score=3).json()["results"] == []
    assert "/api/v1/tallies/" in site.get("/api/schema/").json()["paths"]
    for page in (job["share_url"], "/history/?kind=tally"):
        assert "2 of that colour" in site.get(page).text
    assert site.get(job["share_url"] + "preview.png").content.startswith(b"\x89PNG")

    batch = site.finished(site.upload(TABLE))
    assert batch["kind"] == "tallies"
    assert [batch["result"][key] for key in ("done", "invalid", "in_all")] == [2, 1, 3]
    assert "1 of that colour" in site.get(batch["share_url"]).text
    assert "\n3,Bo,AH KD 2S,true,1," in site.get(batch["url"] + "export.csv").text


def test_it_works_in_the_terminal():
    run = subprocess.run(
        [*TOY, "tally", "-", "--black"], input=TABLE, capture_output=True, text=True
    )
    assert run.stdout.startswith("Line 2 (name: Ada)\n1 of that colour\n")
    assert run.stderr.startswith('Line 4: "1D" is not a card')
