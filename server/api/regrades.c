#include "server/store/regrades.h"

#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/exams/entry.h"
#include "server/exams/regrade.h"
#include "server/http/respond.h"

static bool is_in_state(const cJSON *regrade, const char *state)
{
    return g_str_equal(json_string(regrade, "state", ""), state);
}

static cJSON *find_regrade(struct request *request, int64_t id, struct message *error)
{
    cJSON *regrade;
    if (regrades_find(request->server->db, id, &regrade, error) == 0 && !regrade)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error,
               "There is no such regrade. `npuctl regrade list` shows them.",
               "没有这次重评。`npuctl regrade list` 可列出全部。");
    return regrade;
}

static int64_t id_in_path(const struct request *request)
{
    gint64 id = 0;
    g_ascii_string_to_signed(request->id, 10, 1, G_MAXINT64, &id, NULL);
    return id;
}

static int respond_regrade(struct request *request, unsigned status, int64_t id,
                           struct message *error)
{
    g_autoptr(cJSON) regrade = find_regrade(request, id, error);
    if (!regrade)
        return -1;
    if (is_in_state(regrade, "ready")) {
        cJSON *changes = regrade_preview(request->server->db, regrade, error);
        if (!changes)
            return -1;
        json_set(regrade, "changes", changes);
    }
    return respond_json(request, status, regrade);
}

int api_start_regrade(struct request *request, struct message *error)
{
    const char *exam_id;
    g_autofree char *problem = NULL;
    if (FIELDS_ALLOW(request, error, "exam", "problem") < 0 ||
        fields_text(request, "exam", &exam_id, error) < 0 ||
        fields_line(request, "problem", &problem, error) < 0)
        return -1;
    g_autoptr(cJSON) exam = entry_find_exam(request, exam_id, error);
    int64_t open_id = exam ? regrades_find_open(request->server->db, exam_id, error) : -1;
    if (open_id < 0)
        return -1;
    if (problem && !json_has_text(json_member(exam, "problems"), problem))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The exam has no problem \"%s\".",
                      "此考试没有题目“%s”。", problem);
    if (open_id > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "Apply or drop this exam's regrade %d first.",
                      "请先应用或放弃此考试的第 %d 号重评。", (int)open_id);
    int64_t id = regrade_start(request->server, exam_id, problem, error);
    return id < 0 ? -1 : respond_regrade(request, MHD_HTTP_CREATED, id, error);
}

int api_list_regrades(struct request *request, struct message *error)
{
    g_autoptr(cJSON) regrades =
        regrades_list(request->server->db, request_parameter(request, "exam"), error);
    return regrades ? respond_items(request, regrades, NULL) : -1;
}

int api_get_regrade(struct request *request, struct message *error)
{
    return respond_regrade(request, MHD_HTTP_OK, id_in_path(request), error);
}

static cJSON *find_open_regrade(struct request *request, struct message *error)
{
    g_autoptr(cJSON) regrade = find_regrade(request, id_in_path(request), error);
    if (!is_in_state(regrade, "applied") && !is_in_state(regrade, "dropped"))
        return g_steal_pointer(&regrade);
    REFUSE(request, MHD_HTTP_CONFLICT, error, "This regrade has been applied or dropped already.",
           "这次重评已被应用或放弃。");
    return NULL;
}

int api_apply_regrade(struct request *request, struct message *error)
{
    g_autoptr(cJSON) regrade = find_open_regrade(request, error);
    if (is_in_state(regrade, "running"))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "Only %.0f of the regrade's %.0f jobs have finished.",
                      "重评的作业只完成了 %.0f 个，共 %.0f 个。",
                      json_number(regrade, "finished", 0), json_number(regrade, "jobs", 0));
    if (!regrade || regrade_apply(request->server, regrade, error) < 0)
        return -1;
    return api_get_regrade(request, error);
}

int api_drop_regrade(struct request *request, struct message *error)
{
    g_autoptr(cJSON) regrade = find_open_regrade(request, error);
    if (!regrade || regrade_drop(request->server, regrade, error) < 0)
        return -1;
    return api_get_regrade(request, error);
}
