#include "client/exams/exam_change.h"

#include "client/terminal/wording.h"

static const struct record_column EXAM_TERMS[] = {
    COLUMN(exam_terms, title.en, "title", "英文名称"),
    COLUMN(exam_terms, title.zh, "Chinese title", "中文名称"),
    COLUMN(exam_terms, problems, "problems", "题目"),
    COLUMN(exam_terms, pass_mark, "pass mark", "及格线"),
    COLUMN(exam_terms, opens_ms, "opens", "开始"),
    COLUMN(exam_terms, closes_ms, "closes", "结束"),
    COLUMN(exam_terms, attempt_limit, "attempts", "次数"),
    COLUMN(exam_terms, group, "group", "分组"),
    COLUMN(exam_terms, backend, "backend", "后端"),
    COLUMN(exam_terms, soc, "chip", "芯片"),
    {0},
};

/* Its closing time has the same name as an exam's. */
static const struct record_column EXTENSION_TERMS[] = {
    COLUMN(extension, extra_attempts, "extra attempts", "额外次数"),
    {0},
};

static char *format_term(const struct field *field, const cJSON *value)
{
    if (cJSON_IsString(value))
        return field->kind == FIELD_TIME ? wording_of_instant(time_parse(value->valuestring))
                                         : g_strdup(value->valuestring);
    if (cJSON_IsArray(value))
        return json_join(value);
    return cJSON_IsNumber(value) ? json_print(value) : g_strdup(LOCALIZED("none", "无"));
}

static void add_differences(GString *line, const struct transition *terms,
                            const struct record_type *type, const struct record_column *columns)
{
    for (const struct record_column *column = columns; column->heading.en; column++) {
        const struct field *field = record_field_at(type, column->offset);
        const cJSON *before = json_member(terms->before, field_key(field));
        const cJSON *after = json_member(terms->after, field_key(field));
        if (!after || cJSON_Compare(before, after, true))
            continue;
        g_autofree char *old = format_term(field, before);
        g_autofree char *new = format_term(field, after);
        g_string_append_printf(line, "%s%s: %s → %s", line->len ? "; " : "",
                               phrase_localized(&column->heading), old, new);
    }
}

char *exam_change_describe(const struct transition *terms)
{
    if (!terms->after)
        return g_strdup(LOCALIZED("the exam is removed", "删除考试"));
    if (!terms->before)
        return g_strdup(LOCALIZED("the exam is brought back", "恢复考试"));
    GString *line = g_string_new(NULL);
    add_differences(line, terms, exam_terms_type(), EXAM_TERMS);
    add_differences(line, terms, extension_type(), EXTENSION_TERMS);
    return g_string_free(line, FALSE);
}

int exam_change_confirm(const struct invocation *invocation, const char *method, const char *path,
                        const cJSON *body, struct message *error)
{
    cleanup_record(change_preview) preview =
        effects_foresee(invocation, change_preview_type(), method, path, body, error);
    if (!preview)
        return -1;
    bool is_weighty = preview->effects.learners.count > 0;
    if (effects_are_shown(invocation, is_weighty)) {
        g_autofree char *line = exam_change_describe(&preview->terms);
        if (*line)
            terminal_print(stdout, "%s\n", line);
        effects_print(&preview->effects);
    }
    return effects_confirm(invocation, is_weighty, error);
}
