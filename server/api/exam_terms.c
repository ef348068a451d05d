#include "server/api/exam_terms.h"

#include <string.h>

#include "common/protocol/route.h"
#include "common/protocol/soc.h"
#include "server/api/fields.h"
#include "server/api/groups.h"
#include "server/exams/standing.h"
#include "server/http/body.h"

enum {
    MOST_ATTEMPTS = 10000,
    FULL_MARKS = 100,
};

/* Tells whether the body gives the term a value. A null there is copied. */
static bool take_null(const struct request *request, const char *key, cJSON *terms)
{
    const cJSON *value = json_member(body_json(request), key);
    if (cJSON_IsNull(value))
        json_set(terms, key, cJSON_CreateNull());
    return value && !cJSON_IsNull(value);
}

static int read_line(struct request *request, const char *key, cJSON *terms, struct message *error)
{
    g_autofree char *line = NULL;
    if (!take_null(request, key, terms))
        return 0;
    if (fields_line(request, key, &line, error) < 0)
        return -1;
    json_set_text(terms, key, *line ? line : NULL);
    return 0;
}

static int read_number(struct request *request, const char *key, struct number_range range,
                       cJSON *terms, struct message *error)
{
    double number = 0;
    if (!take_null(request, key, terms))
        return 0;
    if (fields_number(request, key, range, &number, error) < 0)
        return -1;
    json_set(terms, key, cJSON_CreateNumber(number));
    return 0;
}

/* It is written as the database writes it, so that two times compare as texts. */
static int read_time(struct request *request, const char *key, cJSON *terms, struct message *error)
{
    int64_t time_ms = 0;
    if (!take_null(request, key, terms))
        return 0;
    if (fields_time(request, key, &time_ms, error) < 0)
        return -1;
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(time_ms / 1000);
    g_autofree char *seconds = g_date_time_format(time, "%FT%T");
    g_autofree char *text = g_strdup_printf("%s.%03dZ", seconds, (int)(time_ms % 1000));
    json_set_text(terms, key, text);
    return 0;
}

static int read_problems(struct request *request, cJSON *exam, struct message *error)
{
    if (!take_null(request, "problems", exam) && cJSON_IsArray(json_member(exam, "problems")))
        return 0;
    const cJSON *given = json_member(body_json(request), "problems");
    g_autoptr(cJSON) problems = cJSON_CreateArray();
    const cJSON *id;
    cJSON_ArrayForEach (id, given) {
        if (!cJSON_IsString(id) || json_has_text(problems, id->valuestring))
            break;
        if (!problem_find(request->server->problems, id->valuestring, error))
            return request_refuse(request, MHD_HTTP_BAD_REQUEST);
        cJSON_AddItemToArray(problems, json_text(id->valuestring));
    }
    if (id || !cJSON_IsArray(given) || !problems->child)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "Choose one or more problems, each once.",
                      "请选择一道或多道题目，且不能重复。");
    json_set(exam, "problems", g_steal_pointer(&problems));
    return 0;
}

static int check_terms(struct request *request, const cJSON *exam, struct message *error)
{
    const char *opens = json_string(exam, "opens_at", NULL);
    const char *closes = json_string(exam, "closes_at", NULL);
    const char *backend = json_string(exam, "backend", "cpu");
    const char *soc = json_string(exam, "soc", NULL);
    const char *group = json_string(exam, "group", NULL);
    if (opens && closes && strcmp(opens, closes) >= 0)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The exam must open before it closes.",
                      "考试的开始时间必须早于结束时间。");
    if (!g_str_equal(backend, "cpu") && !g_str_equal(backend, "npu"))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"backend\" must be cpu or npu.",
                      "“backend”必须是 cpu 或 npu。");
    if (soc && !soc_find(soc))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"%s\" is no chip, such as Ascend910B1, or family, such as ascend910b.",
                      "“%s”不是芯片型号（如 Ascend910B1）或系列（如 ascend910b）。", soc);
    return group && api_find_group_id(request, group, error) < 0 ? -1 : 0;
}

static void fill_in_defaults(cJSON *exam)
{
    if (!json_string(exam, "title", NULL))
        json_set_text(exam, "title", json_string(exam, "title_zh", json_string(exam, "id", "")));
    if (!json_string(exam, "title_zh", NULL))
        json_set_text(exam, "title_zh", json_string(exam, "title", ""));
    json_set(exam, "pass_mark",
             cJSON_CreateNumber(standing_cut_score(json_number(exam, "pass_mark", FULL_MARKS))));
}

int exam_terms_read(struct request *request, cJSON *exam, struct message *error)
{
    static const char *const LINES[] = {"title", "title_zh", "group", "backend", "soc"};
    const struct number_range marks = {1, FULL_MARKS, false};
    const struct number_range limits = {1, MOST_ATTEMPTS, true};
    if (FIELDS_ALLOW(request, error, "id", "title", "title_zh", "problems", "pass_mark", "opens_at",
                     "closes_at", "attempt_limit", "group", "backend", "soc") < 0)
        return -1;
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++)
        if (read_line(request, LINES[i], exam, error) < 0)
            return -1;
    if (read_problems(request, exam, error) < 0 ||
        read_number(request, "pass_mark", marks, exam, error) < 0 ||
        read_number(request, "attempt_limit", limits, exam, error) < 0 ||
        read_time(request, "opens_at", exam, error) < 0 ||
        read_time(request, "closes_at", exam, error) < 0)
        return -1;
    fill_in_defaults(exam);
    return check_terms(request, exam, error);
}

static int check_extension(const cJSON *extension, const cJSON *exam, struct message *error)
{
    const char *closes = json_string(extension, "closes_at", NULL);
    const char *exam_closes = json_string(exam, "closes_at", NULL);
    if (!extension->child)
        return FAIL(error, "Give a closing time, extra attempts, or both.",
                    "请给出结束时间或额外的提交次数。");
    if (closes && !exam_closes)
        return FAIL(error, "This exam has no closing time.", "此考试没有结束时间。");
    if (closes && strcmp(closes, exam_closes) <= 0)
        return FAIL(error, "An extension must end after the exam, which closes at %s.",
                    "延期后的时间必须晚于考试的结束时间 %s。", exam_closes);
    if (json_number(extension, "extra_attempts", 0) > 0 && !json_number(exam, "attempt_limit", 0))
        return FAIL(error, "This exam has no attempt limit.", "此考试不限提交次数。");
    return 0;
}

int exam_terms_read_extension(struct request *request, const cJSON *exam, cJSON *extension,
                              struct message *error)
{
    const struct number_range counts = {0, MOST_ATTEMPTS, true};
    g_autoptr(cJSON) given = cJSON_CreateObject();
    if (FIELDS_ALLOW(request, error, "user", "closes_at", "extra_attempts") < 0 ||
        read_time(request, "closes_at", given, error) < 0 ||
        read_number(request, "extra_attempts", counts, given, error) < 0)
        return -1;
    if (check_extension(given, exam, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    if (json_member(given, "closes_at"))
        json_set_text(extension, "closes_at", json_string(given, "closes_at", NULL));
    if (json_member(given, "extra_attempts"))
        json_set(extension, "extra_attempts",
                 cJSON_CreateNumber(json_number(given, "extra_attempts", 0)));
    return 0;
}
