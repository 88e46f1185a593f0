import threading
from contextlib import ExitStack
from ipaddress import ip_network

import pytest
from django.utils import timezone

from pokersite.environment import Rate
from pokersite.jobs import limits
from pokersite.jobs.models import Allowance, Job
from tests.problems import BOARD, HANDS

ONE_PAIR_OF_HANDS = "AS KS QS JS TS 2H 2D 5C 7H 9D"


@pytest.fixture
def two_a_minute(settings):
    settings.SUBMIT_RATE = Rate(2, 60)


def statuses(api, *senders):
    return [api.submit(HANDS, **sender).status_code for sender in senders]


def test_every_kind_of_submission_shares_the_rate(api, two_a_minute):
    assert api.submit(BOARD).status_code == api.upload(ONE_PAIR_OF_HANDS).status_code == 202
    refused = api.submit(HANDS)
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert 0 < int(refused["Retry-After"]) <= 60
    assert api.post("/comparisons/new/", {"user1": "AS", "user2": "KS"}).status_code == 429
    assert not Job.objects.filter(kind="comparison").exists()
    Allowance.objects.update(resets_at=timezone.now())
    assert api.submit(HANDS).status_code == 202


def test_each_address_and_each_ipv6_network_has_its_own(api, two_a_minute):
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1", "192.0.2.1"]
    senders = [{"REMOTE_ADDR": address} for address in addresses]
    assert statuses(api, *senders) == [202, 202, 429, 202, 202]


def test_a_forged_header_buys_nothing(api, two_a_minute):
    senders = [{"HTTP_X_FORWARDED_FOR": f"192.0.2.{last}"} for last in range(3)]
    assert statuses(api, *senders) == [202, 202, 429]


def test_behind_a_proxy_only_the_part_that_the_proxy_wrote_counts(api, two_a_minute, settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    forged = [{"HTTP_X_FORWARDED_FOR": f"192.0.2.{last}, 203.0.113.1"} for last in range(3)]
    assert statuses(api, *forged, {"HTTP_X_FORWARDED_FOR": "203.0.113.2"}) == [202, 202, 429, 202]


def test_the_cap_on_unfinished_jobs(api, settings, run_jobs):
    settings.MAX_UNFINISHED_JOBS = 2
    assert statuses(api, {}, {}) == [202, 202]
    refused = api.submit(HANDS)
    assert (refused.json()["code"], refused["Retry-After"]) == ("too_much_unfinished", "5")
    run_jobs()
    assert statuses(api, {}) == [202]


def test_the_cap_on_unfinished_batches(api, settings):
    settings.MAX_UNFINISHED_BATCHES = 1
    assert [api.upload(ONE_PAIR_OF_HANDS).status_code for _ in range(2)] == [202, 429]
    assert statuses(api, {}) == [202]


def test_only_a_few_uploads_are_read_at_once(api, monkeypatch):
    monkeypatch.setattr(limits, "_UPLOAD_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(limits, "_uploads", threading.BoundedSemaphore(1))
    assert api.upload("").status_code == 400
    with limits.room_for_upload():
        assert api.upload(ONE_PAIR_OF_HANDS).json()["code"] == "busy"
    assert api.upload(ONE_PAIR_OF_HANDS).status_code == 202


def test_one_client_cannot_take_every_place_to_upload(api, monkeypatch):
    monkeypatch.setattr(limits, "_UPLOAD_PATIENCE_SECONDS", 0)
    with ExitStack() as held:
        with monkeypatch.context() as patch:
            patch.setattr(limits, "current_client", lambda: "127.0.0.1")
            for _ in range(2):
                held.enter_context(limits.room_for_upload())
        assert api.upload(ONE_PAIR_OF_HANDS).json()["code"] == "busy"
        api.defaults["REMOTE_ADDR"] = "192.0.2.1"
        assert api.upload(ONE_PAIR_OF_HANDS).status_code == 202


def test_off_lifts_the_caps_too(api, settings):
    settings.SUBMIT_RATE, settings.MAX_UNFINISHED_JOBS = None, 1
    assert statuses(api, {}, {}, {}) == [202, 202, 202]
