"""Rosters as spreadsheets save them, and the gradebook as a spreadsheet reads it."""

import codecs
import csv
import io

import pytest

from support.exams import add_exam, attempt, follow_link

CHINESE = "学号,姓名\r\n00123,张喆\r\n00124,李四A\r\n"
CHINESE_ROWS = [("00123", "张喆"), ("00124", "李四A")]
WESTERN = 'Name;Student No.\r\n"Müller; Jörg";007\r\nÉmile;008\r\n'


@pytest.fixture
def pool(start_pool):
    return start_pool()


def send(pool, roster, **query):
    body = roster if isinstance(roster, bytes) else roster.encode()
    return pool.admin.post("admin/roster", body, **query)


def preview(pool, roster, **query):
    rows = send(pool, roster, dry_run=1, **query).expect(200)["rows"]
    assert {row["action"] for row in rows} == {"create"}, rows
    return [(row["name"], row["display_name"]) for row in rows]


def test_it_reads_what_spreadsheets_save(pool):
    for roster in [
        CHINESE,
        CHINESE.encode("utf-8-sig"),
        CHINESE.encode("gbk"),
        CHINESE.replace(",", "\t").encode("utf-16"),
        CHINESE.replace("\r\n", "\r"),
        "sep=;\n" + CHINESE.replace(",", ";"),
        '名单,,\n,,\n序号,姓　名,学号（必填）\n1, 张喆 ,="00123"\n,,\n2,李四A,００１２４\n',
        CHINESE.replace("00123", "'00123").replace("00124", "学号,姓名\n00124"),
    ]:
        assert preview(pool, roster) == CHINESE_ROWS, roster
    assert preview(pool, WESTERN.encode("cp1252")) == [("007", "Müller; Jörg"), ("008", "Émile")]
    assert preview(pool, "學號,姓名\n01,陳一".encode("big5"), encoding="BIG5") == [("01", "陳一")]
    assert preview(pool, "First name,Last name,Login\nAda,Byron,ada") == [("ada", "Ada Byron")]
    assert pool.admin.get("admin/users/00123").status == 404


def test_a_fault_names_its_row_and_imports_nothing(pool):
    pool.add_user("009", display_name="王五")
    for row, cause in [
        ("2.02301E+11,赵六", "2.02301E+11"),
        ("00123,赵六", "also in row 2"),
        (",赵六", "no student number"),
        ("```", "no name"),
        ("合计,2", "not a student number"),
        ('00125,"赵六\n00126,钱七', "quote"),
        ("admin,赵六", "not a learner"),
        ("009,赵六", "王五"),
        ("a/b,赵六", "slash"),
    ]:
        detail = send(pool, f"{CHINESE}\r\n{row}").expect(422)["detail"]
        assert "Row 5" in detail and cause in detail
    assert pool.admin.get("admin/users/00123").status == 404


def test_a_file_that_is_no_roster_is_refused(pool):
    crowd = "ID\n" + "\n".join(map(str, range(5001)))
    for roster, cause in [
        ("", "headings"),
        ("00123,张三\n", "headings"),
        ("学号,姓名\n", "no learners"),
        (b"PK\3\4\0\0", "workbook"),
        (b"ID\n1\0", "not text"),
        (crowd, "5000"),
        ("ID\n1" + "\n" * 100001, "rows"),
    ]:
        assert cause in send(pool, roster).expect(400)["detail"]


def test_importing_again_keeps_the_links_that_were_sent(pool):
    first = send(pool, CHINESE, group="camp").expect(200)["rows"]
    again = send(pool, CHINESE + "00125,王五", group="camp").expect(200)
    assert (again["created"], again["existing"]) == (1, 2)
    assert ["url" in row for row in again["rows"]] == [False, False, True]
    me = follow_link(pool, first[0]["url"]).get("me").expect(200)
    assert (me["student_number"], me["display_name"]) == CHINESE_ROWS[0]
    assert pool.admin.get("admin/groups/camp").json["members"] == ["00123", "00124", "00125"]
    renewed = send(pool, CHINESE, new_links=1).expect(200)["rows"]
    assert follow_link(pool, renewed[1]["url"]).name == "00124"


def test_the_gradebook_has_no_formula_and_counts_findings(pool):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1", '张"三", Jr']
    add_exam(pool)
    finding = {"kind": "misaligned", "severity": "error", "message": "", "message_zh": ""}
    hint = finding | {"kind": "performance", "severity": "hint"}
    for number, name in enumerate(names):
        learner = pool.add_user(display_name=name, student_number=f"00{number}")
        attempt(learner, 0, "runtime_error", findings=[finding, finding, hint])
    attempt(learner, 100)

    gradebook = pool.admin.get("admin/exams/camp/gradebook").expect(200)
    assert gradebook["summary"]["pass_rate"] == pytest.approx(1 / 7)
    assert gradebook["problems"][0]["attempts"] == 8
    assert gradebook["findings"] == [{"kind": "misaligned", "jobs": 7, "learners": 7}]

    sheet = pool.admin.get("admin/exams/camp/gradebook.csv", lang="zh").body
    assert sheet.startswith(codecs.BOM_UTF8)
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert [row["姓名"] for row in rows] == [f"'{name}" for name in names[:5]] + ["a;'=1", names[6]]
    assert (rows[6]["学号"], rows[6]["总分"], rows[6]["sinh 提交次数"]) == ("006\t", "100", "2")
