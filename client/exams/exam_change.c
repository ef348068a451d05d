#include "client/exams/exam_change.h"

#include "client/terminal/wording.h"

static const struct column TERMS[] = {
    {"title", {"title", "英文名称"}},
    {"title_zh", {"Chinese title", "中文名称"}},
    {"problems", {"problems", "题目"}},
    {"pass_mark", {"pass mark", "及格线"}},
    {"opens_at", {"opens", "开始"}},
    {"closes_at", {"closes", "结束"}},
    {"attempt_limit", {"attempts", "次数"}},
    {"extra_attempts", {"extra attempts", "额外次数"}},
    {"group", {"group", "分组"}},
    {"backend", {"backend", "后端"}},
    {"soc", {"chip", "芯片"}},
};

static char *format_term(const cJSON *terms, const char *key)
{
    const cJSON *value = json_member(terms, key);
    if (cJSON_IsString(value))
        return g_str_has_suffix(key, "_at") ? wording_of_time(value->valuestring)
                                            : g_strdup(value->valuestring);
    if (cJSON_IsArray(value))
        return json_join(value);
    return cJSON_IsNumber(value) ? json_print(value) : g_strdup(LOCALIZED("none", "无"));
}

char *exam_change_describe(const cJSON *change)
{
    const cJSON *before = json_member(change, "before");
    const cJSON *after = json_member(change, "after");
    if (!cJSON_IsObject(after))
        return g_strdup(LOCALIZED("the exam is removed", "删除考试"));
    if (!cJSON_IsObject(before))
        return g_strdup(LOCALIZED("the exam is brought back", "恢复考试"));
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(TERMS); i++) {
        const char *key = TERMS[i].key;
        if (!json_member(after, key) ||
            cJSON_Compare(json_member(before, key), json_member(after, key), true))
            continue;
        g_autofree char *old = format_term(before, key);
        g_autofree char *new = format_term(after, key);
        g_string_append_printf(line, "%s%s: %s → %s", line->len ? "; " : "",
                               phrase_localized(&TERMS[i].heading), old, new);
    }
    return g_string_free(line, FALSE);
}

static void print_preview(const cJSON *preview)
{
    g_autofree char *line = exam_change_describe(preview);
    if (*line)
        terminal_print(stdout, "%s\n", line);
    effects_print(preview);
}

int exam_change_send(const struct invocation *invocation, const char *method, const char *path,
                     const cJSON *body, void (*print)(const cJSON *answer), struct message *error)
{
    const struct weighty_act act = {method, path, body, print_preview, effects_exist, print};
    return effects_carry_out(invocation, &act, error);
}
