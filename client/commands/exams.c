#include "client/exams/rows.h"
#include "client/pool/exchange.h"

static const struct record_column EXAM_COLUMNS[] = {
    COLUMN(exam_row, terms.id, "Exam", "考试"),
    COLUMN(exam_row, terms.title.en, "Title", "名称"),
    COLUMN(exam_row, terms.opens_ms, "Opens", "开始"),
    COLUMN(exam_row, terms.closes_ms, "Closes", "结束"),
    COLUMN(exam_row, terms.backend, "Backend", "后端"),
    COLUMN(exam_row, terms.pass_mark, "Pass mark", "及格线"),
    COLUMN(exam_row, score, "Score", "得分"),
    COLUMN(exam_row, passed, "Passed", "已通过"),
    {0},
};

static const struct record_column PROBLEM_COLUMNS[] = {
    COLUMN(problem_standing, problem, "Problem", "题目"),
    COLUMN(problem_standing, score, "Best score", "最高分"),
    COLUMN(problem_standing, job, "Job", "作业"),
    COLUMN(problem_standing, attempts_used, "Attempts used", "已用次数"),
    COLUMN(problem_standing, attempts_left, "Left", "剩余次数"),
    {0},
};

static struct exam_row row_of(const struct own_exam *own)
{
    struct exam_row row = {own->exam.terms, own->standing->score, own->standing->passed};
    row.terms.title.en = phrase_localized(&row.terms.title);
    row.terms.closes_ms = own->standing->closes_ms;
    return row;
}

static int list(const struct invocation *invocation, struct message *error)
{
    cleanup_list(own_exam) exams = {0};
    int status = exchange_gather(invocation, own_exam, "/exams", &exams, error);
    cleanup_list(exam_row) rows = {0};
    FOR_EACH (exam, exams) {
        struct exam_row row = row_of(exam);
        LIST_ADD(rows, exam_row_copy(&row));
    }
    if (status == 0 && !invocation->wants_json)
        columns_print(exam_row, rows, EXAM_COLUMNS);
    return status;
}

static void print_one(const struct own_exam *own)
{
    const struct standing *standing = own->standing;
    struct exam_row row = row_of(own);
    columns_print_one(exam_row, &row, EXAM_COLUMNS);
    terminal_print(stdout, "\n");
    columns_print(problem_standing, standing->problems, PROBLEM_COLUMNS);
    if (standing->revoked_certificate)
        terminal_print(stdout, LOCALIZED("\nYour certificate was revoked. Ask your instructor.\n",
                                         "\n你的证书已被撤销。请联系教师。\n"));
    if (standing->certificate)
        terminal_print(
            stdout,
            LOCALIZED("\nYour certificate: npuctl certificate get %s -o certificate.json\n",
                      "\n获取证书：npuctl certificate get %s -o certificate.json\n"),
            row.terms.id);
}

static int run(const struct invocation *invocation, struct message *error)
{
    if (!invocation->arguments[0])
        return list(invocation, error);
    g_autofree char *path = api_path("/exams", invocation->arguments[0], "");
    return exchange_tell(invocation, own_exam, "GET", path, NULL, print_one, error);
}

const struct command EXAMS_COMMAND = {
    .name = "exams",
    .arguments = "[EXAM]",
    .summary = {"List your exams, or show how you stand in one",
                "列出你的考试，或查看某场考试的成绩"},
    .run = run,
};
