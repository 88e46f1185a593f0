"""Record this release's database and replies: `python -m tests.released.record`."""

import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.harness.sites import Deployment
from tests.problems import BOARD, HANDS, cases


def submit_one_of_each(site):
    custom = cases("boards-variants")[0]["request"] | {"title": "École", "listed": False}
    jobs = [site.submit(body) for body in (BOARD, custom, HANDS)]
    jobs.append(site.submit({"user1": "AS KS QS JS", "user2": "2H 2D 5C 7H 9D", "dead": "2S"}))
    jobs.append(site.upload(json.dumps([BOARD | {"table": "1"}, {"board": "AS"}])))
    jobs.append(site.upload("table,user1,user2\n1,AS AD,KH KC\n", rules="standard"))
    return [job | site.finished(job) for job in jobs]


def main():
    stem = Path(__file__).with_name(version("pokersite"))
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        site = deployment.serve()
        jobs = submit_one_of_each(site)
        urls = [job["url"] for job in jobs] + [it["url"] + "items/" for it in jobs[-2:]]
        replies = {url: site.get(url).json() for url in urls}
        site.stop()
        web = deployment.serve("--no-worker")
        queued = web.submit(BOARD)
        web.stop()
        with closing(sqlite3.connect(Path(folder, "data", "pokersite.sqlite3"))) as database:
            Path(f"{stem}.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")
    record = json.dumps({"replies": replies, "queued": queued}, indent=1)
    Path(f"{stem}.json").write_text(record.replace(site.url, "").replace(web.url, "") + "\n")


if __name__ == "__main__":
    main()
