"""Every data folder that a release has written still opens, with all that it held."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.pool import Client, Pool
from support.upkeep import npud

FIXTURES = sorted(Path(__file__).parent.glob("version-*"))


def assert_holds(answer, recorded):
    """A later release may add members to an object."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_holds(answer[key], value)
    elif isinstance(recorded, list):
        for pair in zip(answer, recorded, strict=True):
            assert_holds(*pair)
    else:
        assert answer == recorded


def query(pool, sql):
    with closing(sqlite3.connect(pool.data / "npupool.db")) as database:
        return set(database.execute(sql))


def layout(pool):
    return query(
        pool,
        "SELECT part.name, columns.name FROM sqlite_schema AS part"
        " LEFT JOIN pragma_table_xinfo(part.name) AS columns",
    )


@pytest.fixture(params=FIXTURES, ids=lambda fixture: fixture.name)
def old_pool(request, tmp_path):
    shutil.copytree(request.param / "data", tmp_path / "data")
    pool = Pool(tmp_path, workers=1)
    pool.contents = json.loads((request.param / "contents.json").read_text())
    yield pool
    pool.stop()


def test_its_users_jobs_ledger_and_certificate_are_whole(old_pool):
    assert "certificates: 1" in npud(old_pool.data, "check")
    for recorded in old_pool.contents["answers"]:
        answer = Client(old_pool, recorded["token"]).get(recorded["path"])
        is_text = isinstance(recorded["body"], str)
        assert_holds(answer.text if is_text else answer.expect(200), recorded["body"])
    old_pool.anonymous.post("sign-in/password", old_pool.contents["sign_in"]).expect(201)
    old_pool.admin.post("admin/workers/local/resume").expect(200)
    assert old_pool.admin.wait({"id": old_pool.contents["queued_job"]})["verdict"] == "completed"


def test_migrations_give_it_the_layout_of_a_new_folder(old_pool, start_pool):
    assert layout(old_pool) == layout(start_pool()), "a change of layout needs a new migration"


def test_the_current_version_has_a_folder(start_pool):
    ((version,),) = query(start_pool(), "PRAGMA user_version")
    assert f"version-{version}" in [fixture.name for fixture in FIXTURES], "run make data-fixture"
