#include "server/api/exam_terms.h"

#include "common/protocol/soc.h"
#include "server/api/groups.h"
#include "server/exams/standing.h"
#include "server/http/body.h"

/* Replaces each member that the body has, even as null. Returns their number. */
static int take_given(const struct request *request, const struct record_type *type, void *record)
{
    int count = 0;
    FOR_EACH_FIELD (field, type) {
        const cJSON *given = json_member(body_json(request), field_key(field));
        if (given)
            field_from_json(field, record, given);
        count += given != NULL;
    }
    return count;
}

static void remove_if_blank(const char **term)
{
    if (*term && !**term)
        text_set(term, NULL);
}

static void fill_in_defaults(struct exam_terms *terms)
{
    remove_if_blank(&terms->group);
    remove_if_blank(&terms->backend);
    remove_if_blank(&terms->soc);
    if (!*terms->title.en)
        text_set(&terms->title.en, *terms->title.zh ? terms->title.zh : terms->id);
    if (!*terms->title.zh)
        text_set(&terms->title.zh, terms->title.en);
    terms->pass_mark = standing_cut_score(terms->pass_mark);
}

static bool has_each_once(struct text_list ids)
{
    for (size_t i = 0; i < ids.count; i++)
        if (text_list_has((struct text_list){ids.items, i}, ids.items[i]))
            return false;
    return true;
}

static int check_terms(const struct exam_terms *terms, struct message *error)
{
    if (terms->problems.count == 0 || !has_each_once(terms->problems))
        return FAIL(error, "Choose one or more problems, each once.",
                    "请选择一道或多道题目，且不能重复。");
    if (terms->opens_ms.is_set && terms->closes_ms.is_set &&
        terms->opens_ms.value >= terms->closes_ms.value)
        return FAIL(error, "The exam must open before it closes.",
                    "考试的开始时间必须早于结束时间。");
    if (terms->backend && !backend_kind_find(terms->backend))
        return FAIL(error, "\"backend\" must be cpu or npu.", "“backend”必须是 cpu 或 npu。");
    if (terms->soc && !soc_find(terms->soc))
        return FAIL(error, "\"%s\" is no chip, such as Ascend910B1, or family, such as ascend910b.",
                    "“%s”不是芯片型号（如 Ascend910B1）或系列（如 ascend910b）。", terms->soc);
    return 0;
}

int exam_terms_read(struct request *request, struct exam_terms *terms, struct message *error)
{
    const struct exam_terms *given = request_body(request, exam_terms);
    g_autofree char *id = g_strdup(terms->id);
    if (*given->id && !g_str_equal(given->id, id))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "An exam's id cannot change.",
                      "考试标识不能修改。");
    FOR_EACH (problem, given->problems)
        if (!problem_find(request->server->problems, problem, error))
            return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    take_given(request, exam_terms_type(), terms);
    text_set(&terms->id, id);
    fill_in_defaults(terms);
    if (check_terms(terms, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return terms->group && api_find_group_id(request, terms->group, error) < 0 ? -1 : 0;
}

static int check_extension(const struct extension *given, const struct exam_terms *exam,
                           struct message *error)
{
    g_autofree char *exam_closes = time_print(exam->closes_ms.value);
    if (given->closes_ms.is_set && !exam->closes_ms.is_set)
        return FAIL(error, "This exam has no closing time.", "此考试没有结束时间。");
    if (given->closes_ms.is_set && given->closes_ms.value <= exam->closes_ms.value)
        return FAIL(error, "An extension must end after the exam, which closes at %s.",
                    "延期后的时间必须晚于考试的结束时间 %s。", exam_closes);
    if (given->extra_attempts > 0 && !exam->attempt_limit)
        return FAIL(error, "This exam has no attempt limit.", "此考试不限提交次数。");
    return 0;
}

int exam_terms_read_extension(struct request *request, const struct exam_terms *exam,
                              struct extension *extension, struct message *error)
{
    if (take_given(request, extension_type(), extension) == 0)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "Give a closing time, extra attempts, or both.",
                      "请给出结束时间或额外的提交次数。");
    if (check_extension(&request_body(request, extension_request)->extension, exam, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return 0;
}
