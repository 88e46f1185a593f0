"""Record this release's database and replies: `python -m tests.released.record`."""

import json
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.games import ENDING, OPENING
from tests.harness.sites import Deployment
from tests.problems import BOARD, CASES, HANDS, cases

OTHERS = [
    ("equities", {"seats": ["AS KS", {"range": "QQ+", "name": "Queens"}], "board": "2C 7S 9S"}),
    ("advice", ENDING),
    ("advice", OPENING),
    ("puzzles", {"blanks": 5, "seed": 1}),
]


def submit_one_of_each(site):
    custom = cases("boards-variants")[0]["request"] | {"title": "École", "listed": False}
    jobs = [site.submit(body) for body in (BOARD, custom, HANDS)]
    jobs.append(site.submit({"user1": "AS KS QS JS", "user2": "2H 2D 5C 7H 9D", "dead": "2S"}))
    jobs.append(site.upload(json.dumps([BOARD | {"table": "1"}, {"board": "AS"}])))
    jobs.append(site.upload("table,user1,user2\n1,AS AD,KH KC\n", rules="standard"))
    log = (CASES / "class-log.txt").read_text()
    jobs.append(site.upload(log[log.index('Player: "Crashy"') :].partition("Score Mean")[0]))
    jobs.append(site.submit(BOARD | {"count_optima": True}))
    jobs += [post(site, f"/api/v1/{route}/", body) for route, body in OTHERS]
    jobs.append({"url": (game := play(site))["url"]})
    jobs.append({"url": f"{site.url}/api/v1/reviews/{game['review_url'].split('/')[-2]}/"})
    return [site.finished(job) for job in jobs]


def post(site, path, body, **options):
    reply = site.request("POST", path, json=body, **options)
    reply.raise_for_status()
    return reply.json()


def play(site):
    game = post(site, "/api/v1/games/", {"seed": 7, "ace_low": True})
    owner = {"Authorization": f"Bearer {game['owner_token']}"}
    for at in range(25):
        move = {"turn": at + 1, "row": at // 5 + 1, "column": at % 5 + 1}
        game = post(site, game["url"] + "moves/", move, headers=owner)
    return game


def main():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    stem = Path(__file__).with_name(project["project"]["version"])
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        site = deployment.serve()
        jobs = submit_one_of_each(site)
        urls = [job["url"] for job in jobs]
        urls += [url + "items/" for url in urls if "/batches/" in url]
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
