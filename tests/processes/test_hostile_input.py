"""Requests that must be refused cleanly by a real server."""

import http.client
import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pokersite.files.limits import MAX_BYTES
from tests.problems import BOARD, HANDS


@pytest.mark.parametrize("path", ["/api/v1/boards/", "/api/v1/batches/", "/boards/new/"])
def test_a_large_body_is_refused_with_or_without_a_length(site, path):
    megabytes = [b" " * 2**20] * (MAX_BYTES // 2**20 + 2)
    for body in (b"".join(megabytes), iter(megabytes)):
        reply = site.request("POST", path, data=body, headers={"Content-Type": "application/json"})
        assert reply.status_code == 413


def test_a_huge_body_is_refused_before_it_is_sent(site):
    connection = http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=30)
    connection.request("POST", "/api/v1/batches/", headers={"Content-Length": str(10**12)})
    reply = connection.getresponse()
    assert (reply.status, json.load(reply)["code"]) == (413, "too_large")
    connection.close()


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(deployment):
    site = deployment.serve(POKERSITE_MAX_TIME_LIMIT=1)
    # So that the lists hold every shape of result.
    site.submit(BOARD, wait=30)
    site.submit(HANDS, wait=30)
    site.submit({"user1": "AS KS QS JS", "user2": "2H 2D 5C 7H 9D", "rules": "standard"}, wait=30)
    site.finished(site.upload(json.dumps([BOARD, {"board": "AS"}])))
    site.finished(site.upload("user1,user2\nAS,\nAS,AS\n"))
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    run = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            *("run", f"{site.url}/api/schema/", "--seed", "1", "--max-examples", "10"),
            *("--checks", f"{checks},response_schema_conformance"),
            *("--generation-database", "none", "--suppress-health-check", "all"),
        ],
        cwd=deployment.folder,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert run.returncode == 0, run.stdout
    assert "Traceback" not in site.output
