/* The instructor's commands that make and change exams. */
#include "client/exams/exam_change.h"

static const struct option TERMS[] = {
    {"problems", "ID,…", {"Its problems", "考试包含的题目"}},
    {"title", "TEXT", {"Its name on the certificate", "证书上的英文名称"}},
    {"title-zh", "TEXT", {"The same in Chinese", "证书上的中文名称"}},
    {"pass-mark",
     "N",
     {"For the mean of the best scores; 100 by default", "各题最高分均值的及格线，默认 100"}},
    {"opens",
     "TIME",
     {"Such as \"2030-07-31 09:00\", in local time", "本地时间，如“2030-07-31 09:00”"}},
    {"closes", "TIME", {"A day counts to its end", "只给日期时算到当天结束"}},
    {"attempts", "N", {"The limit for each problem", "每道题的提交次数上限"}},
    {"group", "NAME", {"Who takes it; by default everybody", "参加考试的分组，默认所有人"}},
    {"backend",
     "cpu|npu",
     {"The backend that counts; by default both", "计入成绩的后端，默认两者均可"}},
    {"soc", "NAME", {"The chip or family that counts", "计入成绩的芯片或系列"}},
    {0},
};

static const struct option EXTENSION_OPTIONS[] = {
    {"closes", "TIME", {"Their own closing time", "该学员的结束时间"}},
    {"attempts", "N", {"Extra attempts in all, at each problem", "每道题额外增加的总次数"}},
    {0},
};

/* The value "none" removes a term. Tells whether the option has another. */
static bool copy_none(const struct invocation *invocation, const char *option, cJSON *body,
                      const char *key)
{
    const char *text = invocation_option(invocation, option);
    if (g_strcmp0(text, "none") != 0)
        return text != NULL;
    json_set(body, key, cJSON_CreateNull());
    return false;
}

static int copy_number(const struct invocation *invocation, const char *option, cJSON *body,
                       const char *key, struct message *error)
{
    double number = 0;
    if (!copy_none(invocation, option, body, key))
        return 0;
    if (invocation_positive_number(invocation, option, &number, error) < 0)
        return -1;
    json_set(body, key, cJSON_CreateNumber(number));
    return 0;
}

static int copy_time(const struct invocation *invocation, const char *option, enum day_edge edge,
                     cJSON *body, struct message *error)
{
    g_autofree char *key = g_strconcat(option, "_at", NULL);
    if (!copy_none(invocation, option, body, key))
        return 0;
    return exchange_copy_time(invocation, option, edge, body, error);
}

static void copy_problems(const char *list, cJSON *body)
{
    g_auto(GStrv) ids = g_regex_split_simple("[\\s,，、]+", list, 0, 0);
    cJSON *problems = cJSON_AddArrayToObject(body, "problems");
    for (char **id = ids; *id; id++)
        if (**id)
            cJSON_AddItemToArray(problems, json_text(*id));
}

static cJSON *read_terms(const struct invocation *invocation, struct message *error)
{
    static const char *const BOUNDS[] = {"group", "backend", "soc"};
    g_autoptr(cJSON) terms = cJSON_CreateObject();
    json_set_text(terms, "id", invocation->arguments[0]);
    exchange_copy_text(invocation, "title", terms);
    exchange_copy_text(invocation, "title-zh", terms);
    if (invocation_option(invocation, "problems"))
        copy_problems(invocation_option(invocation, "problems"), terms);
    for (size_t i = 0; i < G_N_ELEMENTS(BOUNDS); i++)
        if (copy_none(invocation, BOUNDS[i], terms, BOUNDS[i]))
            exchange_copy_text(invocation, BOUNDS[i], terms);
    if (exchange_copy_number(invocation, "pass-mark", terms, error) < 0 ||
        copy_number(invocation, "attempts", terms, "attempt_limit", error) < 0 ||
        copy_time(invocation, "opens", DAY_START, terms, error) < 0 ||
        copy_time(invocation, "closes", DAY_END, terms, error) < 0)
        return NULL;
    return g_steal_pointer(&terms);
}

static void print_exam(const cJSON *exam)
{
    static const struct column COLUMNS[] = {
        {"id", {"Exam", "考试"}},
        {"problems", {"Problems", "题目"}},
        {"pass_mark", {"Pass mark", "及格线"}},
        {"opens_at", {"Opens", "开始"}},
        {"closes_at", {"Closes", "结束"}},
        {"attempt_limit", {"Attempts", "次数"}},
        {"group", {"Group", "分组"}},
        {"backend", {"Backend", "后端"}},
        {"soc", {"Chip", "芯片"}},
        {0},
    };
    exchange_print_row(exam, COLUMNS);
}

static int add(const struct invocation *invocation, struct message *error)
{
    if (!invocation_option(invocation, "problems"))
        return FAIL_USAGE(error, "Name the exam's problems with --problems.",
                          "请用 --problems 指定考试的题目。");
    g_autoptr(cJSON) terms = read_terms(invocation, error);
    if (!terms)
        return -STATUS_USAGE;
    return exchange_show(invocation, "POST", "/admin/exams", terms, print_exam, error);
}

static int set(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) terms = read_terms(invocation, error);
    if (!terms)
        return -STATUS_USAGE;
    g_autofree char *path = api_path("/admin/exams", invocation->arguments[0], "");
    return exam_change_send(invocation, "PATCH", path, terms, print_exam, error);
}

static void print_removed(const cJSON *answer G_GNUC_UNUSED)
{
    terminal_print(stdout, LOCALIZED("Removed. `npuctl exam undo` brings it back.\n",
                                     "已删除。可用 `npuctl exam undo` 恢复。\n"));
}

static int remove_exam(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = api_path("/admin/exams", invocation->arguments[0], "");
    return exam_change_send(invocation, "DELETE", path, NULL, print_removed, error);
}

static void print_extension(const cJSON *standing)
{
    static const struct column COLUMNS[] = {
        {"name", {"User", "用户"}},
        {"display_name", {"Name", "姓名"}},
        {"closes_at", {"Closes", "结束"}},
        {"attempt_limit", {"Attempts", "次数"}},
        {"score", {"Score", "得分"}},
        {"passed", {"Passed", "已通过"}},
        {0},
    };
    exchange_print_row(standing, COLUMNS);
}

static int extend(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) extension = cJSON_CreateObject();
    json_set_text(extension, "user", invocation->arguments[1]);
    if (copy_time(invocation, "closes", DAY_END, extension, error) < 0 ||
        copy_number(invocation, "attempts", extension, "extra_attempts", error) < 0)
        return -STATUS_USAGE;
    g_autofree char *path = api_path("/admin/exams", invocation->arguments[0], "/extensions");
    return exam_change_send(invocation, "POST", path, extension, print_extension, error);
}

const struct command EXAM_ADD_COMMAND = {
    .name = "exam add",
    .arguments = "EXAM",
    .summary = {"Make an exam", "创建考试"},
    .options = TERMS,
    .run = add,
};

const struct command EXAM_SET_COMMAND = {
    .name = "exam set",
    .arguments = "EXAM",
    .summary = {"Change an exam; the value none removes a term", "修改考试；值为 none 时取消该项"},
    .options = TERMS,
    .shared_options = EFFECTS_OPTIONS,
    .run = set,
};

const struct command EXAM_EXTEND_COMMAND = {
    .name = "exam extend",
    .arguments = "EXAM USER",
    .summary = {"Give one learner more time or attempts", "为一名学员延长时间或增加次数"},
    .options = EXTENSION_OPTIONS,
    .shared_options = EFFECTS_OPTIONS,
    .run = extend,
};

const struct command EXAM_REMOVE_COMMAND = {
    .name = "exam remove",
    .arguments = "EXAM",
    .summary = {"Remove an exam that has no results", "删除尚无成绩的考试"},
    .options = EFFECTS_OPTIONS,
    .run = remove_exam,
};
