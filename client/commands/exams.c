#include "client/pool/exchange.h"

static const struct column EXAM_COLUMNS[] = {
    {"id", {"Exam", "考试"}},
    {"title", {"Title", "名称"}},
    {"opens_at", {"Opens", "开始"}},
    {"closes_at", {"Closes", "结束"}},
    {"backend", {"Backend", "后端"}},
    {"pass_mark", {"Pass mark", "及格线"}},
    {"score", {"Score", "得分"}},
    {"passed", {"Passed", "已通过"}},
    {0},
};

static const struct column PROBLEM_COLUMNS[] = {
    {"problem", {"Problem", "题目"}},
    {"score", {"Best score", "最高分"}},
    {"job", {"Job", "作业"}},
    {"attempts_used", {"Attempts used", "已用次数"}},
    {"attempts_left", {"Left", "剩余次数"}},
    {0},
};

static void add_row(cJSON *rows, const cJSON *exam)
{
    static const char *const OWN_KEYS[] = {"closes_at", "score", "passed"};
    const cJSON *standing = json_member(exam, "standing");
    cJSON *row = cJSON_Duplicate(exam, true);
    json_set_text(row, "title", member_localized(exam, "title"));
    for (size_t i = 0; i < G_N_ELEMENTS(OWN_KEYS); i++)
        json_set(row, OWN_KEYS[i], cJSON_Duplicate(json_member(standing, OWN_KEYS[i]), true));
    cJSON_AddItemToArray(rows, row);
}

static void print_list(const cJSON *page)
{
    g_autoptr(cJSON) rows = cJSON_CreateArray();
    const cJSON *exam;
    cJSON_ArrayForEach (exam, json_member(page, "items"))
        add_row(rows, exam);
    exchange_print_table(rows, EXAM_COLUMNS);
}

static void print_one(const cJSON *exam)
{
    const cJSON *standing = json_member(exam, "standing");
    g_autoptr(cJSON) rows = cJSON_CreateArray();
    add_row(rows, exam);
    exchange_print_table(rows, EXAM_COLUMNS);
    terminal_print(stdout, "\n");
    exchange_print_table(json_member(standing, "problems"), PROBLEM_COLUMNS);
    if (json_string(standing, "revoked_certificate", NULL))
        terminal_print(stdout, LOCALIZED("\nYour certificate was revoked. Ask your instructor.\n",
                                         "\n你的证书已被撤销。请联系教师。\n"));
    if (json_string(standing, "certificate", NULL))
        terminal_print(
            stdout,
            LOCALIZED("\nYour certificate: npuctl certificate get %s -o certificate.json\n",
                      "\n获取证书：npuctl certificate get %s -o certificate.json\n"),
            json_string(exam, "id", ""));
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    g_autofree char *path = id ? api_path("/exams", id, "") : g_strdup("/exams");
    return exchange_show(invocation, "GET", path, NULL, id ? print_one : print_list, error);
}

const struct command EXAMS_COMMAND = {
    .name = "exams",
    .arguments = "[EXAM]",
    .summary = {"List your exams, or show how you stand in one",
                "列出你的考试，或查看某场考试的成绩"},
    .run = run,
};
