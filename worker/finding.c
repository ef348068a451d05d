#include "worker/finding.h"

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
