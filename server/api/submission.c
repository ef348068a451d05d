#include "server/api/submission.h"

#include <string.h>

#include "common/protocol/route.h"
#include "common/protocol/soc.h"
#include "common/repository/repository.h"
#include "server/api/room.h"
#include "server/exams/entry.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/jobs/queue.h"
#include "server/schedule/target.h"
#include "server/store/ledger.h"
#include "server/store/workers.h"

enum {
    MAX_LABEL_BYTES = 1024,
    MAX_COMMAND_BYTES = 4096,
};

static int check_choice(struct request *request, const char *name, const char *const *choices,
                        struct message *error)
{
    const char *value = request_parameter(request, name);
    if (!value || g_strv_contains(choices, value))
        return 0;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The %s \"%s\" is not one of: %s.",
                  "%s 不能是“%s”。可选：%s。", name, value, list);
}

static int check_problem(struct request *request, struct message *error)
{
    const char *id = request_parameter(request, "problem");
    if (id && !problem_find(request->server->problems, id, error))
        return request_refuse(request, MHD_HTTP_NOT_FOUND);
    return 0;
}

static int check_soc(struct request *request, struct message *error)
{
    const char *spelling = request_parameter(request, "soc");
    if (!spelling || soc_find(spelling))
        return 0;
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < SOC_COUNT; i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "", SOCS[i].name);
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The soc \"%s\" is not one of: %s.",
                  "soc 不能是“%s”。可选：%s。", spelling, known->str);
}

static const char *asked_kind(const struct request *request)
{
    return request_parameter(request, "kind") ?: "submit";
}

/* An option that means nothing for the kind is refused, since its sender expects something of it.
 */
static int check_kind_options(struct request *request, struct message *error)
{
    const char *command = request_parameter(request, "command");
    if (!g_str_equal(asked_kind(request), "submit") &&
        (request_parameter(request, "problem") || request_parameter(request, "practice")))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "Only the kind submit takes a problem or practice.",
                      "只有 submit 类作业接受 problem 和 practice。");
    if (g_str_equal(asked_kind(request), "exec") != (command != NULL))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "The kind exec needs a command, and no other kind takes one.",
                      "exec 类作业需要 command，其他类作业不接受 command。");
    if (command && (strlen(command) > MAX_COMMAND_BYTES || !g_utf8_validate(command, -1, NULL) ||
                    !g_shell_parse_argv(command, NULL, NULL, NULL)))
        return REFUSE(
            request, MHD_HTTP_BAD_REQUEST, error,
            "The command must be up to %d bytes of UTF-8, quoted as for a shell. Put a "
            "longer one in a script.",
            "命令应为不超过 %d 字节的 UTF-8 文本，引号规则与 shell 相同。更长的命令请写入脚本。",
            MAX_COMMAND_BYTES);
    return 0;
}

static int check_operator(struct request *request, bool *unit, struct message *error)
{
    const char *name = request_parameter(request, "op");
    if (request_flag(request, "unit", unit, error) < 0)
        return -1;
    if (name ? repository_is_operator_name(name) && !g_str_equal(asked_kind(request), "submit")
             : !*unit)
        return 0;
    return REFUSE(
        request, MHD_HTTP_BAD_REQUEST, error,
        "op is the name of an operator's folder, for build, test and exec. unit needs it.",
        "op 是算子文件夹的名称，用于 build、test 和 exec 类作业。unit 需要与它同用。");
}

/* A label says whose work a job is, so a learner could pass for another with one. */
static int check_label(struct request *request, struct message *error)
{
    const char *label = request_parameter(request, "label");
    if (label && request->user.role == ROLE_LEARNER)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error, "Only staff may give a job a label.",
                      "只有教师和管理员可以为作业设置 label。");
    if (label && (strlen(label) > MAX_LABEL_BYTES || !g_utf8_validate(label, -1, NULL)))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "A label is up to %d bytes of UTF-8.",
                      "label 应为不超过 %d 字节的 UTF-8 文本。", MAX_LABEL_BYTES);
    return 0;
}

static double default_time_limit_s(const struct request *request)
{
    const struct config *config = request->server->config;
    if (g_str_equal(asked_kind(request), "submit"))
        return config->default_time_limit_s;
    return MIN(MAX(config->default_time_limit_s, ROUTE_COMMAND_TIME_LIMIT_S),
               config->max_time_limit_s);
}

static cJSON *read_asked(struct request *request, struct message *error)
{
    static const char *const KINDS[] = {"submit", "build", "test", "exec", NULL};
    static const char *const BACKENDS[] = {"cpu", "npu", NULL};
    const struct config *config = request->server->config;
    struct number_range time_limits = {0.1, config->max_time_limit_s, false};
    double time_limit_s = default_time_limit_s(request);
    bool practice = false;
    bool precheck = true;
    bool unit = false;
    if (check_choice(request, "kind", KINDS, error) < 0 || check_kind_options(request, error) < 0 ||
        check_choice(request, "backend", BACKENDS, error) < 0 ||
        request_flag(request, "precheck", &precheck, error) < 0 ||
        check_operator(request, &unit, error) < 0 || check_label(request, error) < 0 ||
        check_problem(request, error) < 0 || check_soc(request, error) < 0 ||
        request_flag(request, "practice", &practice, error) < 0 ||
        request_number(request, "time_limit", time_limits, &time_limit_s, error) < 0)
        return NULL;

    cJSON *asked = cJSON_CreateObject();
    json_set_text(asked, "kind", asked_kind(request));
    json_set_text(asked, "command", request_parameter(request, "command"));
    json_set_text(asked, "op", request_parameter(request, "op"));
    cJSON_AddBoolToObject(asked, "unit", unit);
    json_set_text(asked, "problem", request_parameter(request, "problem"));
    json_set_text(asked, "label", request_parameter(request, "label"));
    json_set_text(asked, "backend", request_parameter(request, "backend"));
    json_set_text(asked, "soc", request_parameter(request, "soc"));
    json_set_text(asked, "toolkit", request_parameter(request, "toolkit"));
    cJSON_AddBoolToObject(asked, "practice", practice);
    cJSON_AddBoolToObject(asked, "precheck", precheck);
    cJSON_AddNumberToObject(asked, "time_limit_s", time_limit_s);
    const cJSON *option;
    cJSON_ArrayForEach (option, request->job_options)
        json_set_text(asked, option->string, cJSON_GetStringValue(option));
    return asked;
}

static int choose_backend(struct request *request, const cJSON *asked, const char **backend,
                          struct message *error)
{
    g_autoptr(cJSON) known = workers_targets(request->server->db, error);
    if (!known)
        return -1;
    if (target_choose_backend(known, asked, backend, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return 0;
}

int submission_check_allowance(struct request *request, struct message *error)
{
    const struct server *server = request->server;
    struct balance balance;
    if (ledger_balance(server->db, request->user.id, &balance, error) < 0)
        return -1;
    if (!balance.unlimited && balance.left_us <= 0)
        return REFUSE(request, MHD_HTTP_PAYMENT_REQUIRED, error,
                      "Your card-hours are spent. An administrator can grant more.",
                      "你的卡时已用完。管理员可以追加卡时。");
    return submission_check_queue_place(request, error);
}

int submission_check_queue_place(struct request *request, struct message *error)
{
    const struct server *server = request->server;
    int64_t unfinished = jobs_count_unfinished(server->db, request->user.id, error);
    if (unfinished < 0)
        return -1;
    if ((double)unfinished < server->config->max_unfinished_jobs)
        return 0;
    respond_add_header(request, MHD_HTTP_HEADER_RETRY_AFTER, "5");
    return REFUSE(request, MHD_HTTP_TOO_MANY_REQUESTS, error,
                  "You have reached the limit of %.0f unfinished jobs. Wait for one, or cancel it.",
                  "未完成的作业已达 %.0f 个的上限。请等待其完成，或先取消一些。",
                  server->config->max_unfinished_jobs);
}

/* A repeated request gives the `earlier` job, even if that one used up the allowance. */
static cJSON *examine(struct request *request, cJSON **earlier, const char **backend,
                      struct message *error)
{
    g_autoptr(cJSON) asked = read_asked(request, error);
    if (!asked || entry_read_exam(request, asked, error) < 0 ||
        jobs_find_by_key(request->server->db, request->user.id, request->idempotency_key, earlier,
                         error) < 0 ||
        (!*earlier && (entry_check(request, asked, error) < 0 ||
                       choose_backend(request, asked, backend, error) < 0 ||
                       submission_check_allowance(request, error) < 0)))
        return NULL;
    return g_steal_pointer(&asked);
}

int submission_admit(struct request *request, struct message *error)
{
    g_autoptr(cJSON) earlier = NULL;
    const char *backend;
    g_autoptr(cJSON) asked = examine(request, &earlier, &backend, error);
    if (!asked)
        return -1;
    if (earlier)
        room_note_repeat(request);
    return room_take(request, 0, error);
}

/* A job's copy of a workspace gives way afterwards, so it needs no room of its own. */
static int64_t bytes_to_keep(const struct request *request, const cJSON *asked)
{
    bool is_graded = route_is_graded(asked) && !json_is_true(asked, "practice");
    bool is_copy = request->route->body == BODY_NONE && !is_graded;
    return is_copy ? 0 : (int64_t)body_upload_size(request);
}

/* Routing makes a job a practice run if its hidden cases are withheld. */
static bool asks_the_same(const cJSON *earlier, const cJSON *asked)
{
    g_autoptr(cJSON) routed = cJSON_Duplicate(asked, true);
    json_set(routed, "practice", cJSON_CreateTrue());
    return cJSON_Compare(earlier, asked, true) || cJSON_Compare(earlier, routed, true);
}

int submission_accept(struct request *request, cJSON **record, struct message *error)
{
    *record = NULL;
    g_autoptr(cJSON) earlier = NULL;
    const char *backend = NULL;
    g_autoptr(cJSON) asked = examine(request, &earlier, &backend, error);
    if (!asked)
        return -1;
    struct new_job job = {request->user.id,
                          asked,
                          body_upload_hash(request),
                          request->idempotency_key,
                          backend,
                          PRIORITY_NORMAL,
                          .arrived_ms = request->arrived_ms};
    if (earlier) {
        if (strcmp(json_string(earlier, "upload_hash", ""), job.upload_hash) != 0 ||
            !asks_the_same(json_member(earlier, "asked"), asked))
            return REFUSE(request, MHD_HTTP_UNPROCESSABLE_CONTENT, error,
                          "This Idempotency-Key was used for another upload or other options.",
                          "此 Idempotency-Key 已用于另一份上传或不同的选项。");
        *record = g_steal_pointer(&earlier);
        return 0;
    }
    int kept = room_take(request, bytes_to_keep(request, asked), error) < 0
                   ? -1
                   : body_keep_upload(request);
    if (kept <= 0)
        return kept;
    if (entry_plan(request->server->db, &job, error) < 0)
        return -1;
    *record = queue_submit(request->server, &job, error);
    room_release(request);
    return *record ? 0 : -1;
}
