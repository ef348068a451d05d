"""Rosters as spreadsheets save them, and the gradebook as a spreadsheet reads it."""

import codecs
import csv
import io

import pytest

from support.exams import add_exam, attempt, follow_link, standing
from support.npuctl import npuctl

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


@pytest.mark.parametrize(
    "headings",
    [
        "学号/工号,姓名,班级",
        "学号,姓名,行政班级",
        "工号／学号,学生姓名(必填),班级名称",
        "学号 Student No.,姓名 Name,所在班级",
        "學號,學生姓名,班別",
        "Staff ID or student ID,Participant name,Class name",
        "*学工号,真实姓名【必填】,教学班",
    ],
)
def test_a_heading_may_have_several_names_or_a_qualifier(pool, headings):
    roster = send(pool, f"{headings}\n2023001,李雷,一班\n", dry_run=1).expect(200)
    row = roster["rows"][0]
    assert (row["name"], row["student_number"]) == ("2023001", "2023001")
    assert (row["display_name"], row["group"], roster["ignored_columns"]) == ("李雷", "一班", [])


def test_every_column_that_is_passed_over_is_named(pool, tmp_path):
    roster = "序号,教师姓名,学号,工号,,,考生姓名\n1,王老师,007,9,备注,,李雷\n"
    answer = send(pool, roster, dry_run=1).expect(200)
    assert preview(pool, roster) == [("007", "李雷")]
    ignored = [(each["column"], each["heading"]) for each in answer["ignored_columns"]]
    assert ignored == [("A", "序号"), ("B", "教师姓名"), ("D", "工号"), ("E", None)]
    (tmp_path / "class.csv").write_text(roster)
    shown = npuctl(pool.admin.environment, "roster", "import", tmp_path / "class.csv", "--dry-run")
    assert "Column B (教师姓名) was passed over" in shown.stdout


def test_a_row_whose_cells_have_shifted_is_a_fault(pool):
    headings = "Student number,Name,Group\n"
    for rows, number in ("001,Li, Lei,camp\n", 2), ("002,Wang,\n001,Li, Lei,\n", 3):
        detail = send(pool, headings + rows).expect(422)["detail"]
        assert f"Row {number}: It has more cells" in detail
    assert preview(pool, headings + '001,"Li, Lei",camp,\n002,Wang,,\n')[0] == ("001", "Li, Lei")


def test_names_are_never_garbled(pool, tmp_path):
    def roster(encoding, *names):
        rows = "".join(f"00{number},{name}\n" for number, name in enumerate(names))
        return f"Student number,Name\n{rows}".encode(encoding)

    for encoding, *names in [
        ("gbk", "张喆", "李四A"),
        ("gbk", "Ann 王芳", "阿依古丽·买买提"),
        ("cp1252", "JÉRÔME", "Conceição"),
        ("cp1252", "O’Neil", "Åsa Strauß"),
    ]:
        assert [name for _, name in preview(pool, roster(encoding, *names))] == names
    assert preview(pool, "學號,姓名\n01,陳一".encode("big5")) == [("01", "陳一")]
    for encoding, *names in [
        ("shift_jis", "山田太郎"),
        ("cp1251", "Иван Петров", "Яна Ким"),
        ("big5", "陳大文", "林美玲"),
    ]:
        assert "encoding" in send(pool, roster(encoding, *names)).expect(415)["detail"]
    file = tmp_path / "big5.csv"
    file.write_bytes(roster("big5", "陳大文", "林美玲"))
    command = pool.admin.environment, "roster", "import", file, "--dry-run"
    assert "--encoding" in npuctl(*command, status=3).stderr
    assert "陳大文" in npuctl(*command, "--encoding", "BIG5").stdout


def test_a_student_number_has_one_user(pool):
    twice = "学号,姓名,用户名\n9001,李雷,u1\n９００１,王芳,u2\n"
    assert 'Row 3: "9001" is also in row 2' in send(pool, twice).expect(422)["detail"]
    pool.add_user("li", display_name="李雷", student_number="A1")
    pool.add_user("wang")
    for row in "a1,王芳,", "A1,李雷,other", "A1,王芳,wang":
        assert "belongs to 李雷 (li)" in send(pool, f"学号,姓名,用户名\n{row}").expect(422)["detail"]
    joined = send(pool, "学号,姓名\nA1,李雷", group="camp").expect(200)["rows"][0]
    assert (joined["name"], joined["action"]) == ("li", "existing")
    assert pool.admin.get("admin/groups/camp").json["members"] == ["li"]


def test_a_name_from_a_roster_reaches_the_certificate(pool):
    learner = pool.add_user("00123")
    add_exam(pool)
    attempt(learner, 100)
    send(pool, CHINESE).expect(200)
    certificate = standing(learner)["certificate"]
    assert "张喆" in pool.anonymous.get(f"/certificates/{certificate}").text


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
