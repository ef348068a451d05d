"""How npud serves the web app, and the routes that its pages added."""

import gzip
import re

import pytest

from support.scripted_worker import SINH_FOUND, take_lease


@pytest.mark.parametrize("address", ["/", "/join", "/jobs", "/jobs/1", "/problems/sinh/starter"])
def test_a_page_may_use_nothing_but_the_pools_own_files(pool, address):
    page = pool.anonymous.get(address, {"Accept-Language": "zh-CN,en;q=0.8"})
    assert page.status == 200 and '<html lang="zh-CN">' in page.text
    assert page.headers["Cache-Control"] == "no-store"
    [policy] = page.headers.get_all("Content-Security-Policy")
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert not re.search(r"unsafe|\*|http", policy)
    assert all(link.startswith("/") for link in re.findall(r'(?:src|href)="(.*?)"', page.text))


def test_assets_are_compressed_and_kept(pool):
    addresses = re.findall(r'"(/assets/.*?)"', pool.anonymous.get("/").text)
    assert len(addresses) == 2
    for address in addresses:
        plain = pool.anonymous.get(address)
        assert "immutable" in plain.headers["Cache-Control"]
        compressed = pool.anonymous.get(address, {"Accept-Encoding": "gzip, br"})
        assert compressed.headers["Content-Encoding"] == "gzip"
        assert gzip.decompress(compressed.body) == plain.body


@pytest.mark.parametrize("address", ["/assets/old.js", "/assets/..", "/assets/..%2Fa.js", "/jobsx"])
def test_other_addresses_are_not_pages(pool, address):
    answer = pool.anonymous.get(address)
    assert answer.status == 404 and answer.headers["Cache-Control"] == "no-store"


def test_the_best_result_leaves_out_practice_and_other_learners(start_pool):
    pool = start_pool()
    learner = pool.add_user()

    def grade(user, problem, score, **query):
        job = user.submit(b"an archive", problem=problem, **query)
        lease = take_lease(pool)
        lease.send("route", **SINH_FOUND).expect(200)
        lease.finish("accepted" if score == 100 else "wrong_answer", score=score)
        return job["id"]

    best = grade(learner, "sinh-any", 50)
    worse = grade(learner, "sinh-any", 20)
    grade(learner, "sinh", 100, practice=1)
    grade(pool.add_user(), "sinh-any", 100)
    queued = learner.submit(b"an archive", problem="sinh-any")["id"]
    assert learner.get("me/results").json["items"] == [
        {"problem": "sinh-any", "job": best, "verdict": "wrong_answer", "score": 50}
    ]
    listed = learner.get("jobs", problem="sinh-any").json["items"]
    assert [job["id"] for job in listed] == [queued, worse, best]


def test_only_a_browser_outside_the_api_is_shown_a_failure_as_a_page(pool):
    browser = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
    for method, path, headers, status, kind in [
        ("GET", "/nowhere", browser, 404, "text/html"),
        ("GET", "/assets/gone.js", browser, 404, "text/html"),
        ("POST", "/plain", browser, 405, "text/html"),
        ("GET", "/nowhere", {"Accept": "*/*"}, 404, "application/problem+json"),
        ("GET", "/api/v1/nowhere", browser, 404, "application/problem+json"),
    ]:
        answer = pool.anonymous.request(method, path, None, headers)
        assert (answer.status, answer.headers.get_content_type()) == (status, kind), path
