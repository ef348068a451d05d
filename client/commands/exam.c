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

static cJSON *split_ids(const char *list)
{
    g_auto(GStrv) words = g_regex_split_simple("[\\s,，、]+", list, 0, 0);
    cJSON *ids = cJSON_CreateArray();
    for (char **word = words; *word; word++)
        if (**word)
            cJSON_AddItemToArray(ids, json_text(*word));
    return ids;
}

/* The value "none" removes a term. The pool checks the rest. */
static cJSON *read_term(const struct invocation *invocation, const struct field *field,
                        struct message *error)
{
    const char *option = command_option_name(field);
    const char *text = invocation_option(invocation, option);
    bool is_removable = field->presence == PRESENCE_NULLABLE || field->kind == FIELD_INTEGER;
    if (is_removable && g_str_equal(text, "none"))
        return cJSON_CreateNull();
    if (field->kind == FIELD_TEXT)
        return field->form == FORM_LIST ? split_ids(text) : json_text(text);
    if (field->kind == FIELD_TIME) {
        enum day_edge edge = g_str_equal(option, "opens") ? DAY_START : DAY_END;
        int64_t time_ms = 0;
        if (invocation_time(invocation, option, edge, &time_ms, error) < 0)
            return NULL;
        g_autofree char *time = time_print(time_ms);
        return json_text(time);
    }
    double number = 0;
    return invocation_positive_number(invocation, option, &number, error) < 0
               ? NULL
               : cJSON_CreateNumber(number);
}

/* Returns only the terms that were given, after the record's first member, which is `subject`. */
static cJSON *read_terms(const struct invocation *invocation, const struct record_type *type,
                         const char *subject, struct message *error)
{
    g_autoptr(cJSON) terms = cJSON_CreateObject();
    json_set_text(terms, field_key(record_fields(type)), subject);
    FOR_EACH_FIELD (field, type) {
        if (!invocation_option(invocation, command_option_name(field)))
            continue;
        cJSON *value = read_term(invocation, field, error);
        if (!value)
            return NULL;
        json_set(terms, field_key(field), value);
    }
    return g_steal_pointer(&terms);
}

static void print_exam(const struct exam *exam)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(exam, terms.id, "Exam", "考试"),
        COLUMN(exam, terms.problems, "Problems", "题目"),
        COLUMN(exam, terms.pass_mark, "Pass mark", "及格线"),
        COLUMN(exam, terms.opens_ms, "Opens", "开始"),
        COLUMN(exam, terms.closes_ms, "Closes", "结束"),
        COLUMN(exam, terms.attempt_limit, "Attempts", "次数"),
        COLUMN(exam, terms.group, "Group", "分组"),
        COLUMN(exam, terms.backend, "Backend", "后端"),
        COLUMN(exam, terms.soc, "Chip", "芯片"),
        {0},
    };
    columns_print_one(exam, exam, COLUMNS);
}

static int add(const struct invocation *invocation, struct message *error)
{
    if (!invocation_option(invocation, "problems"))
        return FAIL_USAGE(error, "Name the exam's problems with --problems.",
                          "请用 --problems 指定考试的题目。");
    g_autoptr(cJSON) terms =
        read_terms(invocation, exam_terms_type(), invocation->arguments[0], error);
    if (!terms)
        return -STATUS_USAGE;
    return exchange_tell(invocation, exam, "POST", "/admin/exams", g_steal_pointer(&terms),
                         print_exam, error);
}

static int set(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) terms =
        read_terms(invocation, exam_terms_type(), invocation->arguments[0], error);
    if (!terms)
        return -STATUS_USAGE;
    g_autofree char *path = api_path("/admin/exams", invocation->arguments[0], "");
    int goes_on = exam_change_confirm(invocation, "PATCH", path, terms, error);
    if (goes_on <= 0)
        return goes_on;
    return exchange_tell(invocation, exam, "PATCH", path, g_steal_pointer(&terms), print_exam,
                         error);
}

static int remove_exam(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = api_path("/admin/exams", invocation->arguments[0], "");
    const char *done = LOCALIZED("Removed. `npuctl exam undo` brings it back.",
                                 "已删除。可用 `npuctl exam undo` 恢复。");
    int goes_on = exam_change_confirm(invocation, "DELETE", path, NULL, error);
    return goes_on <= 0 ? goes_on : exchange_act(invocation, "DELETE", path, NULL, done, error);
}

static void print_extension(const struct standing *standing)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(standing, name, "User", "用户"),
        COLUMN(standing, display_name, "Name", "姓名"),
        COLUMN(standing, closes_ms, "Closes", "结束"),
        COLUMN(standing, attempt_limit, "Attempts", "次数"),
        COLUMN(standing, score, "Score", "得分"),
        COLUMN(standing, passed, "Passed", "已通过"),
        {0},
    };
    columns_print_one(standing, standing, COLUMNS);
}

static int extend(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) terms =
        read_terms(invocation, extension_request_type(), invocation->arguments[1], error);
    if (!terms)
        return -STATUS_USAGE;
    g_autofree char *path = api_path("/admin/exams", invocation->arguments[0], "/extensions");
    int goes_on = exam_change_confirm(invocation, "POST", path, terms, error);
    if (goes_on <= 0)
        return goes_on;
    return exchange_tell(invocation, standing, "POST", path, g_steal_pointer(&terms),
                         print_extension, error);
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
