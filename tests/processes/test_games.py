"""Requests for one game that arrive together."""

from concurrent.futures import ThreadPoolExecutor


def test_of_rival_moves_one_is_made_and_the_last_queues_one_review(site):
    game = site.request("POST", "/api/v1/games/", json={"title": "Raced"}).json()
    owner = {"Authorization": f"Bearer {game['owner_token']}"}

    def move(turn, cell):
        body = {"turn": turn, "row": cell // 5 + 1, "column": cell % 5 + 1}
        return site.request("POST", f"{game['url']}moves/", json=body, headers=owner)

    free = list(range(25))
    with ThreadPoolExecutor(4) as pool:
        for turn in range(1, 25):
            tried = free[:4]
            statuses = [reply.status_code for reply in pool.map(move, [turn] * 4, tried)]
            assert sorted(statuses) == [200] + [409] * (len(tried) - 1)
            free.remove(tried[statuses.index(200)])
        ends = [reply.json() for reply in pool.map(move, [25] * 4, free * 4)]
    assert ends == [ends[0]] * 4
    reviews = site.get("/api/v1/reviews/", search="Raced").json()["results"]
    assert [review["url"] for review in reviews] == [ends[0]["review_url"]]
    assert site.as_owner("DELETE", game).status_code == 204
