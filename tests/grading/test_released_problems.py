"""A pool that stored the first release's problems takes today's, and can still grade by those."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.grading import make_cases
from support.paths import ROOT
from support.pool import Pool

CERTIFICATE = "c90a481c7d537099adbc37f315419a37"
CERTIFIED_JOB = "a0da7989e6d3"


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(ROOT / "tests/formats/version-1/data", tmp_path / "data")


@pytest.fixture
def released(data):
    with closing(sqlite3.connect(data / "npupool.db")) as database:
        rows = database.execute("SELECT problem, document FROM problem_versions")
        return {problem: json.loads(document) for problem, document in rows}


@pytest.fixture
def upgraded(data, released):
    pool = Pool(data.parent, workers=1)
    pool.admin.post("admin/workers/local/resume").expect(200)
    yield pool
    pool.stop()


def test_an_upgrade_adds_a_version_and_keeps_what_was_earned(released, upgraded):
    versions = {p["id"]: p["version"] for p in upgraded.admin.get("problems").expect(200)["items"]}
    assert {versions[problem] for problem in released} == {2}
    assert upgraded.anonymous.get(f"certificates/{CERTIFICATE}").expect(200)["state"] == "valid"
    replay = upgraded.admin.wait(upgraded.admin.post(f"admin/jobs/{CERTIFIED_JOB}/replay").json)
    assert (replay["verdict"], replay["problem_version"]) == ("accepted", 1)


def test_the_released_versions_still_make_their_cases(released, tmp_path):
    assert "matmul" in released
    for name, problem in released.items():
        (tmp_path / name).mkdir()
        make_cases(tmp_path / name, problem)
        assert len(list((tmp_path / name).glob("expected/*/output_0.bin"))) == len(problem["cases"])


def test_the_order_of_a_stored_documents_keys_makes_no_version_and_no_hash(tmp_path):
    query = "SELECT problem, version, grading_hash FROM problem_versions ORDER BY 1, 2"
    Pool(tmp_path, workers=0).stop()
    with closing(sqlite3.connect(tmp_path / "data/npupool.db")) as database:
        stored = database.execute("SELECT problem, document FROM problem_versions").fetchall()
        for name, text in stored:
            problem = json.loads(text) | ({"title": "Older"} if name == "sinh" else {})
            row = (json.dumps(problem, sort_keys=True), f"hash of {name}", name)
            update = "UPDATE problem_versions SET document = ?, grading_hash = ? WHERE problem = ?"
            database.execute(update, row)
        database.commit()
        before = database.execute(query).fetchall()
    Pool(tmp_path, workers=0).stop()
    with closing(sqlite3.connect(tmp_path / "data/npupool.db")) as database:
        assert database.execute(query).fetchall() == sorted([*before, ("sinh", 2, "hash of sinh")])
