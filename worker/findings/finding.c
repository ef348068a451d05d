#include "worker/findings/finding.h"

cJSON *finding_new(const char *kind, const char *severity, const struct message *message)
{
    cJSON *finding = cJSON_CreateObject();
    json_set_text(finding, "kind", kind);
    json_set_text(finding, "severity", severity);
    json_set(finding, "file", cJSON_CreateNull());
    json_set(finding, "line", cJSON_CreateNull());
    message_add_to_json(finding, "message", message);
    return finding;
}

void finding_summarize(const cJSON *finding, struct message *summary)
{
    g_autoptr(GString) place = g_string_new(json_string(finding, "file", ""));
    int line = (int)json_integer(finding, "line", 0);
    if (line)
        g_string_append_printf(place, ":%d", line);
    if (place->len)
        g_string_append(place, ": ");
    message_format(summary->en, "%s%s", place->str, json_string(finding, "message", ""));
    message_format(summary->zh, "%s%s", place->str, json_string(finding, "message_zh", ""));
}

void finding_explain_unsupported(const char *name, struct message *message)
{
    MESSAGE_SET(message,
                "The CPU model does not support %s. This is no fault of your code: run it on a "
                "card, or use another API.",
                "CPU 模型暂不支持 %s。这不是你的代码有错：请在 NPU 卡上运行，或改用其他 API。",
                name);
}

/* A finding that names no case belongs to the job as a whole. */
static const char *verdict_behind(const cJSON *finding, const cJSON *result)
{
    const cJSON *test_case;
    cJSON_ArrayForEach (test_case, json_member(result, "cases")) {
        if (g_strcmp0(json_string(test_case, "name", ""), json_string(finding, "case", NULL)) == 0)
            return json_string(test_case, "verdict", "");
    }
    return json_string(result, "verdict", "");
}

void finding_drop_needless_hints(cJSON *result)
{
    cJSON *findings = json_member(result, "findings");
    for (int i = cJSON_GetArraySize(findings) - 1; i >= 0; i--) {
        const cJSON *finding = cJSON_GetArrayItem(findings, i);
        if (g_str_equal(json_string(finding, "kind", ""), "precision") &&
            !g_str_equal(verdict_behind(finding, result), "wrong_answer"))
            cJSON_DeleteItemFromArray(findings, i);
    }
}
