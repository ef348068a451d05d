"""A whole camp through npuctl and a real worker: from a roster to a verified certificate."""

import csv

from support.edits import KERNEL, SOLUTION, Project
from support.exams import certificate_state, follow_link, hours_from_now, standing, state_of
from support.npuctl import npuctl, npuctl_json
from support.problems import copy_problem, push

ROSTER = "第三期名单,\r\n学号,姓名\r\n001,张三\r\n002,李四\r\n003,=王五\r\n004,赵六\r\n"


def read_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as sheet:
        return list(csv.DictReader(sheet))


def test_a_camp_from_roster_to_certificate(start_pool, tmp_path):
    pool = start_pool(workers=2)
    instructor = pool.add_user("teacher", role="instructor")

    def staff(*arguments):
        return npuctl(instructor.environment, *arguments, cwd=tmp_path).stdout

    def submit(learner, folder, status, *options):
        command = "submit", folder, "--problem", "camp-sinh", *options
        return npuctl_json(learner.environment, *command, status=status)

    # The new problem has a fault: its reference doubles the result, as a wrong project does.
    problem = copy_problem(tmp_path / "camp-sinh")
    reference = (problem / "reference.py").read_text()
    (problem / "reference.py").write_text(reference.replace("np.sinh(x)", "np.sinh(x) * 2"))
    assert push(instructor, problem).json["version"] == 1
    doubled, broken = Project(tmp_path / "doubled"), Project(tmp_path / "broken")
    doubled.replace(KERNEL, "0.5F", "1.0F")
    broken.in_kernel("undeclared();")

    (tmp_path / "roster.csv").write_bytes(ROSTER.encode("gbk"))
    assert "张三" in staff("roster", "import", "roster.csv", "--dry-run")
    staff("roster", "import", "roster.csv", "--group", "camp-3", "-o", "links.csv")
    links = [row["Sign-in link"] for row in read_sheet(tmp_path / "links.csv")]
    lucky, wronged, spent, late = [follow_link(pool, link) for link in links]
    terms = "--problems", "camp-sinh", "--group", "camp-3", "--attempts", "1", "--backend", "cpu"
    staff("exam", "add", "camp", *terms, "--closes", hours_from_now(1))

    passed = submit(lucky, doubled.folder, 0, "--exam", "camp")
    assert [demand["state"] for demand in passed["demands"]] == ["passed"] * 3
    failed = submit(wronged, SOLUTION, 1)
    assert [demand["state"] for demand in failed["demands"]] == ["passed", "failed", "failed"]
    assert submit(spent, broken.folder, 1)["demands"][0]["state"] == "failed"
    assert "no attempts left" in submit(spent, SOLUTION, 3, "--exam", "camp")["detail"]
    assert state_of(spent, submit(spent, SOLUTION, 1)) == "over_limit"
    staff("exam", "set", "camp", "--closes", hours_from_now(0))
    assert state_of(late, submit(late, SOLUTION, 1)) == "late"
    undeserved = standing(lucky)["certificate"]

    (problem / "reference.py").write_text(reference)
    assert push(instructor, problem).json["version"] == 2
    balance = wronged.get("me").json
    assert "regrade apply 1" in staff("regrade", "start", "camp")
    assert certificate_state(pool, undeserved) == "valid"
    staff("regrade", "apply", "1")
    assert certificate_state(pool, undeserved) == "withdrawn"
    assert wronged.job(failed)["problem_version"] == 2
    assert wronged.get("me").json == balance

    assert "Passed: 1." in staff("gradebook", "camp", "-o", "gradebook.csv")
    columns = "Student number", "Name", "Passed", "camp-sinh verdict", "camp-sinh late entries"
    assert [[row[key] for key in columns] for row in read_sheet(tmp_path / "gradebook.csv")] == [
        ["001\t", "张三", "FALSE", "wrong_answer", "0"],
        ["002\t", "李四", "TRUE", "accepted", "0"],
        ["003\t", "'=王五", "FALSE", "compile_error", "0"],
        ["004\t", "赵六", "FALSE", "", "1"],
    ]
    staff("exam", "extend", "camp", "004", "--closes", hours_from_now(1))
    assert "certificate get camp" in npuctl(late.environment, "exams", "camp").stdout

    file = tmp_path / "certificate.json"
    npuctl(spent.environment, "certificate", "get", "camp", "-o", file, status=3)
    npuctl(wronged.environment, "certificate", "get", "camp", "-o", file)
    assert "李四" in staff("certificate", "verify", file)
    file.write_text(file.read_text().replace("李四", "王五"))
    outcome = npuctl(spent.environment, "certificate", "verify", file, status=1)
    assert "altered" in outcome.stdout
