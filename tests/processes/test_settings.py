"""Start-up with good and bad settings, and the site behind a proxy."""

import subprocess
import sys

import pytest

from tests.harness.processes import free_port
from tests.harness.sites import POKERSITE, Server
from tests.problems import BOARD, BOARD_SCORE, HANDS

PUBLIC = "https://poker.example.org"


def pokersite(deployment, *arguments, **variables):
    return subprocess.run(
        [*POKERSITE, *arguments],
        env=deployment.environment(**variables),
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/poker", "postgres://"),
        ("DATABASE_URL", "sqlite://", "sqlite:////path"),
        ("REDIS_URL", "localhost:6379", "redis://"),
        ("POKERSITE_DATA_DIR", "/dev/null/data", "write"),
        ("POKERSITE_SUBMIT_RATE", "fast", "600/min"),
        ("POKERSITE_LISTED_BY_DEFAULT", "ture", "true or false"),
        ("POKERSITE_PUBLIC_URL", "poker.example.org", "https://"),
        ("POKERSITE_TRUSTED_PROXIES", "nginx", "10.0.0.0/8"),
        ("POKERSITE_CORS_ORIGINS", "https://a.example/app", "no path"),
        ("POKERSITE_BATCH_TIME_LIMIT", "0", "1 or more"),
        ("POKERSITE_SECRET_KEY", "hunter2", "50"),
    ],
)
def test_a_bad_setting_stops_start_up_with_a_hint(deployment, name, value, hint):
    ended = pokersite(deployment, "serve", "--port", "0", **{name: value})
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 2
    assert name in line
    assert hint in line
    assert "hunter2" not in line


def test_a_database_that_is_not_there_is_named(deployment):
    absent = f"postgres://postgres@127.0.0.1:{free_port()}/poker"
    ended = pokersite(deployment, "serve", "--port", "0", DATABASE_URL=absent)
    assert ended.returncode == 1
    assert "DATABASE_URL" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_a_worker_alone_needs_redis(deployment):
    ended = pokersite(deployment, "worker")
    assert ended.returncode == 1
    assert "REDIS_URL" in ended.stderr


def test_the_deployment_check_is_clean_behind_https(deployment):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert pokersite(deployment, *check).returncode == 1
    ended = pokersite(deployment, *check, POKERSITE_PUBLIC_URL=PUBLIC)
    assert ended.stdout == "System check identified no issues (0 silenced).\n"


def test_behind_a_proxy(deployment):
    site = deployment.serve(
        "--no-worker", POKERSITE_PUBLIC_URL=PUBLIC, POKERSITE_CORS_ORIGINS="https://app.example"
    )

    def post(**headers):
        return site.request(
            "POST", "/api/v1/comparisons/", json=HANDS, headers=headers, allow_redirects=False
        )

    https = {"X-Forwarded-Proto": "https"}
    reply = post(**https, Origin="https://app.example")
    assert reply.json()["share_url"].startswith(f"{PUBLIC}/c/")
    assert reply.headers["Access-Control-Allow-Origin"] == "https://app.example"
    assert "Strict-Transport-Security" in reply.headers
    assert "Access-Control-Allow-Origin" not in post(**https, Origin="https://b.example").headers
    assert post(**https, Host="b.example").status_code == 400
    assert post().headers["Location"] == f"{PUBLIC}/api/v1/comparisons/"
    assert site.request("GET", "/healthz", allow_redirects=False).status_code == 200


def test_a_stranger_cannot_claim_https(deployment):
    site = deployment.serve(
        "--no-worker", POKERSITE_PUBLIC_URL=PUBLIC, POKERSITE_TRUSTED_PROXIES="192.0.2.1"
    )
    reply = site.request("GET", "/", headers={"X-Forwarded-Proto": "https"}, allow_redirects=False)
    assert reply.status_code == 301


def test_gunicorn_with_a_worker(deployment, redis):
    deployment.variables["REDIS_URL"] = redis.url
    assert pokersite(deployment, "migrate").returncode == 0
    deployment.worker()
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "pokersite.wsgi", "--bind", f"127.0.0.1:{port}"]
    command += ["--workers", "2", "--threads", "48"]
    with Server(
        command, deployment.folder / "gunicorn.log", port, deployment.environment()
    ) as site:
        assert site.submit(BOARD, wait=30)["result"]["score"] == BOARD_SCORE
        assert site.get("/static/api/docs.css").ok
