import csv
import io

from pokersite.terminal.runs import main
from tests.problems import BOARD, cases

CASE = next(case for case in cases("optima") if case["expect"]["optima"] > 1)


def test_a_job_counts_its_best_arrangements(api, run_jobs):
    job = api.submit(CASE["request"]).json()
    run_jobs()
    job = api.read(job)
    assert (job["count_optima"], job["result"]["notes"]) == (True, [])
    assert CASE["expect"].items() <= job["result"].items()
    assert f"{CASE['expect']['optima']} arrangements" in api.get(job["share_url"]).text


def test_nothing_is_counted_unless_asked(api, run_jobs):
    job = api.submit(BOARD).json()
    run_jobs()
    assert (job["count_optima"], api.read(job)["result"]["optima"]) == (False, None)


def test_it_is_refused_with_rearrange(api):
    refusal = api.submit(BOARD | {"count_optima": True, "rearrange": True})
    assert [error["field"] for error in refusal.json()["errors"]] == ["count_optima"]


TABLE = "board,remaining,runner_up\n{},{},Mira\n".format(
    "/".join(CASE["request"]["board"]), " ".join(CASE["request"]["remaining"])
)


def exported(api, run_jobs, text, **options):
    batch = api.upload(text, "boards.csv", **options).json()
    run_jobs()
    return b"".join(api.get(batch["url"] + "export.csv").streaming_content).decode()


def only_row(text):
    (row,) = csv.DictReader(io.StringIO(text))
    return row


def test_an_export_has_the_counts_only_if_they_were_asked_for(api, run_jobs):
    plain = exported(api, run_jobs, TABLE)
    assert only_row(plain)["runner_up"] == "Mira"
    assert "optima" not in plain
    assert only_row(exported(api, run_jobs, plain))["runner_up"] == "Mira"

    counted = exported(api, run_jobs, TABLE, count_optima="true")
    assert int(only_row(counted)["optima"]) >= 1
    assert only_row(counted)["extra.runner_up"] == "Mira"
    assert exported(api, run_jobs, counted) == counted


def test_the_terminal_counts(tmp_path, capsys):
    (file := tmp_path / "boards.csv").write_text(TABLE)
    assert main(["solve", str(file), "--count-optima", "--csv"]) == 0
    row = only_row(capsys.readouterr().out)
    assert main(["solve", str(file), "--count-optima"]) == 0
    assert f"The next best scores {row['runner_up']}." in capsys.readouterr().out
