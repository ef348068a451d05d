"""The similarity report has every pair, a page at a time."""

import itertools
import random

from support.npuctl import npuctl, npuctl_json
from support.similarity import enter, hide_a_copy_in_a_class

REPORT = "admin/problems/sinh/similarity"


def names_of(pair):
    return pair["left"]["name"], pair["right"]["name"]


def test_a_copy_comes_before_a_class_that_followed_one_tutorial(start_pool):
    pool = start_pool()
    hide_a_copy_in_a_class(pool)
    page = pool.admin.get(REPORT).expect(200)
    assert (len(page["items"]), page["total"]) == (50, 67) and page["next"]
    assert names_of(page["items"][0]) == ("2024001", "2024002")

    printed = npuctl(pool.admin.environment, "similarity", "sinh").stdout
    assert "李明 (2024001)" in printed.splitlines()[1] and "first 50 of 67 pairs" in printed
    everything = npuctl_json(pool.admin.environment, "similarity", "sinh", "--all")
    assert len({names_of(pair) for pair in everything["items"]}) == 67


def test_only_a_whole_copy_is_a_hundred_percent(start_pool):
    pool = start_pool()
    enter(pool, "ann", range(2000))
    enter(pool, "ben", range(1, 2001))
    assert pool.admin.get(REPORT).json["items"][0]["similarity"] == 0.999
    assert "99%" in npuctl(pool.admin.environment, "similarity", "sinh").stdout


def test_the_pages_hold_each_pair_once_while_others_submit(start_pool):
    pool, chance = start_pool(), random.Random(1)
    hashes = [chance.getrandbits(48) for _ in range(30)]
    marks = {f"u{i:02}": set(chance.sample(hashes, chance.randrange(25))) for i in range(20)}
    for name, own in marks.items():
        enter(pool, name, own)
    expected = {}
    for left, right in itertools.combinations(marks, 2):
        shared = len(marks[left] & marks[right])
        share = shared * 1000 // max(min(len(marks[left]), len(marks[right])), 10) / 1000
        if share >= 0.3:
            expected[left, right] = share

    pairs, query = [], {}
    for number in itertools.count():
        page = pool.admin.get(REPORT, min=0.3, limit=17, **query).expect(200)
        pairs += page["items"]
        assert page["total"] == len(expected) > 50
        if not page["next"]:
            break
        query = {"cursor": page["next"]}
        enter(pool, f"newcomer{number}", chance.sample(hashes, 12))
    assert {names_of(pair): pair["similarity"] for pair in pairs} == expected
    assert [pair["similarity"] for pair in pairs] == sorted(expected.values(), reverse=True)
    pool.admin.get(REPORT, cursor="1-2").expect(400)
    pool.admin.get(REPORT, cursor="1-9999999999-9-0-0-0").expect(200)
