#include "server/api/fields.h"

#include "server/http/body.h"

enum {
    /* It has four digits in every zone. */
    LAST_YEAR = 9998,
};

static const cJSON *find(const struct request *request, const char *key)
{
    const cJSON *member = json_member(body_json(request), key);
    return cJSON_IsNull(member) ? NULL : member;
}

int fields_allow(struct request *request, const char *const *keys, struct message *error)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, body_json(request)) {
        if (g_strv_contains(keys, member->string))
            continue;
        g_autofree char *known = g_strjoinv(", ", (char **)keys);
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"%s\" is unknown. Known here: %s.",
                      "无法识别“%s”。此处可用：%s。", member->string, known);
    }
    return 0;
}

int fields_text(struct request *request, const char *key, const char **text, struct message *error)
{
    *text = cJSON_GetStringValue(find(request, key));
    if (!*text)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"%s\" must be given, as a text in quotes.",
                      "必须给出“%s”，且为带引号的文本。", key);
    return 0;
}

bool fields_is_line(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL) || g_utf8_strlen(text, -1) > FIELDS_LONGEST_LINE)
        return false;
    for (const char *next = text; *next; next = g_utf8_next_char(next))
        if (!g_unichar_isprint(g_utf8_get_char(next)))
            return false;
    return true;
}

int fields_line(struct request *request, const char *key, char **line, struct message *error)
{
    const char *text;
    if (!find(request, key))
        return 0;
    if (fields_text(request, key, &text, error) < 0)
        return -1;
    *line = g_strstrip(g_strdup(text));
    if (!fields_is_line(*line))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"%s\" must have at most %d characters, all printable.",
                      "“%s”最多 %d 个字符，且必须都是可打印字符。", key, FIELDS_LONGEST_LINE);
    return 0;
}

int fields_number(struct request *request, const char *key, struct number_range range,
                  double *value, struct message *error)
{
    const cJSON *member = find(request, key);
    g_autofree char *text = member ? json_print(member) : NULL;
    if (text && number_parse(key, text, range, value, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return 0;
}

int fields_flag(struct request *request, const char *key, bool *value, struct message *error)
{
    const cJSON *member = find(request, key);
    if (member && !cJSON_IsBool(member))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"%s\" must be true or false.",
                      "“%s”必须是 true 或 false。", key);
    if (member)
        *value = cJSON_IsTrue(member);
    return 0;
}

int fields_time(struct request *request, const char *key, int64_t *time_ms, struct message *error)
{
    const cJSON *member = find(request, key);
    if (!member)
        return 0;
    g_autoptr(GDateTime) time =
        g_date_time_new_from_iso8601(cJSON_GetStringValue(member) ?: "", NULL);
    if (!time || g_date_time_to_unix(time) < 0 || g_date_time_get_year(time) > LAST_YEAR)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"%s\" must be a time with its zone, such as 2030-07-31T18:00:00+08:00.",
                      "“%s”必须是带时区的时间，如 2030-07-31T18:00:00+08:00。", key);
    *time_ms = g_date_time_to_unix(time) * 1000 + g_date_time_get_microsecond(time) / 1000;
    return 0;
}
