"""Certificates: what they say, who can check them, and when they stop being valid."""

import hashlib
import json
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from support.exams import (
    OPEN_EXAM,
    add_exam,
    attempt,
    certificate_state,
    change_exam,
    finish,
    hours_from_now,
    standing,
    start,
)
from support.npuctl import npuctl, npuctl_json

NAME = '张三 <b>"Z"</b>'
ED25519_DER_PREFIX = bytes.fromhex("302a300506032b6570032100")
ED25519_SECRET_PREFIX = bytes.fromhex("302e020100300506032b657004220420")


@pytest.fixture
def pool(start_pool):
    return start_pool()


@pytest.fixture
def holder(pool):
    learner = pool.add_user(display_name=NAME, student_number="007")
    learner.submit(b"the source")
    finish(start(pool), 100)
    return learner


@pytest.fixture
def file(holder, tmp_path):
    path = tmp_path / "certificate.json"
    npuctl(holder.environment, "certificate", "get", OPEN_EXAM, "-o", path)
    return path


def verify(pool, file, *options, status=0):
    stranger = {"NPUCTL_SERVER": pool.url, "HOME": str(pool.folder)}
    return npuctl_json(stranger, "certificate", "verify", file, *options, status=status)


def test_it_names_the_work_and_openssl_accepts_its_signature(pool, file, tmp_path):
    form = json.loads(file.read_text())
    assert (form["learner"], form["student_number"], form["score"]) == (NAME, "007", 100)
    (submission,) = form["submissions"]
    assert submission["source_sha256"] == hashlib.sha256(b"the source").hexdigest()
    assert (form["exam"], submission["backend"]) == (OPEN_EXAM, "cpu")

    key = pool.anonymous.get("certificate-key").expect(200)["public_key"]
    (tmp_path / "key").write_bytes(ED25519_DER_PREFIX + bytes.fromhex(key))
    (tmp_path / "signature").write_bytes(bytes.fromhex(form.pop("signature")))
    signed = json.dumps(form, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    (tmp_path / "signed").write_bytes(signed.encode())
    command = "openssl pkeyutl -verify -pubin -keyform DER -inkey key -rawin -in signed"
    subprocess.run([*command.split(), "-sigfile", "signature"], cwd=tmp_path, check=True)
    assert (pool.data / "npupool.db").stat().st_mode & 0o777 == 0o600


def test_any_change_of_content_fails_and_no_change_of_layout_does(pool, file):
    text = file.read_text()
    form = json.loads(text)
    file.write_text(json.dumps(dict(reversed(form.items())), indent=8))
    assert verify(pool, file)["revocation_checked"]

    forgeries = [json.dumps(form | {key: "0" * 64}) for key in [*form, "honours"]]
    forgeries += [json.dumps({k: v for k, v in form.items() if k != key}) for key in form]
    forgeries += [
        text.replace('"cpu"', '"npu"'),
        text.replace('"007"', r'"007\u00008"'),
        text.rstrip()[:-1] + ', "learner": "李四"}',
        text[:100],
        "[]",
    ]
    for forgery in forgeries:
        file.write_text(forgery)
        assert verify(pool, file, status=1)["certificate"] is None, forgery


def test_offline_it_needs_the_right_key_and_no_pool(pool, holder, file, start_pool, tmp_path):
    key = npuctl(holder.environment, "certificate", "key").stdout
    (tmp_path / "pool.key").write_text(key)
    other = start_pool()
    pool.stop()
    for given in key.strip(), tmp_path / "pool.key":
        assert not verify(pool, file, "--key", given)["revocation_checked"]
    verify(pool, file, "--key", other.anonymous.get("certificate-key").json["public_key"], status=1)
    verify(other, file, status=1)
    verify(pool, file, "--key", file, status=2)
    verify(pool, file, status=3)


def forge(form, seed, folder):
    """Signs as whoever has read a backup could."""
    (folder / "key").write_bytes(ED25519_SECRET_PREFIX + bytes.fromhex(seed))
    unsigned = {key: value for key, value in form.items() if key != "signature"}
    signed = json.dumps(unsigned, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    (folder / "signed").write_bytes(signed.encode())
    command = "openssl pkeyutl -sign -keyform DER -inkey key -rawin -in signed"
    signature = subprocess.check_output(command.split(), cwd=folder).hex()
    (folder / "forgery.json").write_text(json.dumps(unsigned | {"signature": signature}))
    return folder / "forgery.json"


def test_a_new_key_keeps_true_certificates_and_defeats_a_thief(pool, holder, file, tmp_path):
    form = json.loads(file.read_text())
    with closing(sqlite3.connect(pool.data / "npupool.db")) as database:
        (seed,) = database.execute("SELECT seed FROM signing_key").fetchone()
    replace = pool.admin.environment, "certificate", "replace-key", form["public_key"]
    new_key = npuctl(*replace).stdout.strip()
    npuctl(*replace, status=3)
    assert new_key == pool.anonymous.get("certificate-key").json["public_key"] != form["public_key"]

    assert verify(pool, file)["valid"]
    for lie in {"learner": "Mallory"}, {"id": "0" * 32}:
        forgery = forge(form | lie, seed, tmp_path)
        verify(pool, forgery, "--key", form["public_key"])
        verify(pool, forgery, "--key", new_key, status=1)
        verify(pool, forgery, status=1)
    npuctl(holder.environment, "certificate", "get", OPEN_EXAM, "-o", tmp_path / "new.json")
    assert verify(pool, tmp_path / "new.json", "--key", new_key)["certificate"]["id"] == form["id"]

    newcomer = pool.add_user()
    attempt(newcomer, 100)
    assert newcomer.get(f"exams/{OPEN_EXAM}/certificate").json["signed"]["public_key"] == new_key


def test_a_revocation_holds_until_it_is_undone(pool, holder, file):
    certificate_id = json.loads(file.read_text())["id"]
    npuctl(pool.admin.environment, "certificate", "revoke", certificate_id, "--reason", "Copied")
    assert "Copied" in verify(pool, file, status=1)["message"]
    page = pool.anonymous.get(f"/certificates/{certificate_id}").text
    assert "not valid" in page and "Copied" in page and "genuine" not in page
    attempt(holder, 100)
    holder.get(f"exams/{OPEN_EXAM}/certificate").expect(410)
    npuctl(pool.admin.environment, "certificate", "restore", certificate_id)
    assert verify(pool, file)["valid"]


def test_certificates_follow_the_score_and_the_pass_mark(pool, learner):
    add_exam(pool, pass_mark=50)
    issued = []
    for score in 200 / 3, 60, 90:
        attempt(learner, score)
        issued.append(standing(learner)["certificate"])
    assert issued[0] == issued[1] != issued[2]
    assert {certificate_state(pool, each) for each in issued} == {"valid"}
    change_exam(pool, pass_mark=80)
    assert [certificate_state(pool, each) for each in issued[1:]] == ["withdrawn", "valid"]
    change_exam(pool, pass_mark=95)
    assert certificate_state(pool, issued[2]) == "withdrawn"


def test_one_that_is_earned_again_is_the_printed_one(pool, learner):
    add_exam(pool, pass_mark=50)
    attempt(learner, 60)
    printed = standing(learner)["certificate"]
    for wrong, right in ({"pass_mark": 70}, {"pass_mark": 50}), (
        {"closes_at": hours_from_now(-1)},
        {"closes_at": None},
    ):
        change_exam(pool, **wrong)
        assert certificate_state(pool, printed) == "withdrawn"
        change_exam(pool, **right)
        assert certificate_state(pool, printed) == "valid"
    issued = learner.get("certificates").expect(200)["items"]
    assert [each["id"] for each in issued] == [printed]


def test_a_revocation_keeps_a_withdrawn_one_from_coming_back(pool, learner):
    add_exam(pool, pass_mark=50)
    attempt(learner, 60)
    older = standing(learner)["certificate"]
    attempt(learner, 90)
    newer = standing(learner)["certificate"]
    change_exam(pool, pass_mark=70)
    pool.admin.post(f"admin/certificates/{newer}/revoke", {}).expect(200)
    change_exam(pool, pass_mark=50)
    assert certificate_state(pool, older) == "withdrawn"
    pool.admin.post(f"admin/certificates/{newer}/restore").expect(200)
    assert (certificate_state(pool, older), standing(learner)["certificate"]) == ("valid", newer)


def test_a_corrected_name_gets_a_certificate_and_the_printed_one_stays_good(pool, holder, file):
    def rename(**details):
        pool.admin.request("PATCH", f"admin/users/{holder.name}", details).expect(200)
        return holder.get(f"exams/{OPEN_EXAM}/certificate").expect(200)

    printed = json.loads(file.read_text())["id"]
    current = rename(display_name="张珊", student_number="008")
    assert (current["signed"]["learner"], current["signed"]["student_number"]) == ("张珊", "008")
    assert current["corrected"] is None
    assert "corrected to: 张珊 008" in verify(pool, file)["message"]
    page = pool.anonymous.get(f"/certificates/{printed}").text
    assert "genuine and valid" in page and "张珊" in page
    assert rename(display_name=NAME, student_number="007")["id"] == printed

    pool.admin.post(f"admin/certificates/{printed}/revoke", {}).expect(200)
    assert certificate_state(pool, current["id"]) == "revoked"


def test_the_public_page_keeps_names_as_text_and_its_code_leads_back(pool, holder, tmp_path):
    certificate = holder.get(f"exams/{OPEN_EXAM}/certificate").expect(200)
    page = pool.anonymous.get(f"/certificates/{certificate['id']}", lang="zh").text
    assert "此证书真实有效" in page and "张三 &lt;b&gt;" in page and "<b>" not in page
    assert pool.anonymous.get("/certificates/absent").status == 404

    dark = {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)h1", page)}
    side = 4 * int(re.search(r'viewBox="0 0 (\d+)', page)[1])
    pixels = bytes(255 * ((x // 4, y // 4) not in dark) for y in range(side) for x in range(side))
    (tmp_path / "code.pgm").write_bytes(f"P5 {side} {side} 255\n".encode() + pixels)
    command = ["zbarimg", "--raw", "--quiet", "--nodbus", tmp_path / "code.pgm"]
    assert subprocess.check_output(command, text=True).strip() == certificate["url"]
