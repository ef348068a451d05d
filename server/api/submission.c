#include "server/api/submission.h"

#include <string.h>

#include "common/protocol/route.h"
#include "common/protocol/soc.h"
#include "common/repository/repository.h"
#include "server/api/exam_entry.h"
#include "server/api/room.h"
#include "server/exams/entry.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/jobs/queue.h"
#include "server/schedule/target.h"
#include "server/store/ledger.h"
#include "server/store/workers.h"

enum {
    MAX_COMMAND_BYTES = 4096,
};

static int check_kind(struct request *request, enum job_kind asked, struct message *error)
{
    if (job_kind_is(asked, KIND_IS_OFFERED))
        return 0;
    g_autofree char *names = choice_list_names(job_kind_choices());
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The kind \"%s\" is not one of: %s.",
                  "kind 不能是“%s”。可选：%s。", job_kind_name(asked), names);
}

static int check_problem(struct request *request, const char *id, struct message *error)
{
    if (id && !problem_find(request->server->problems, id, error))
        return request_refuse(request, MHD_HTTP_NOT_FOUND);
    return 0;
}

static int check_soc(struct request *request, const char *spelling, struct message *error)
{
    if (!spelling || soc_find(spelling))
        return 0;
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < SOC_COUNT; i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "", SOCS[i].name);
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The soc \"%s\" is not one of: %s.",
                  "soc 不能是“%s”。可选：%s。", spelling, known->str);
}

/* An option that means nothing for the kind is refused, since its sender expects something of it.
 */
static int check_kind_options(struct request *request, const struct job_options *options,
                              struct message *error)
{
    const char *command = options->command;
    if (!job_kind_is(options->kind, KIND_IS_GRADED) && (options->problem || options->practice))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "Only the kind submit takes a problem or practice.",
                      "只有 submit 类作业接受 problem 和 practice。");
    if ((options->kind == JOB_EXEC) != (command != NULL))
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

static int check_operator(struct request *request, const struct job_options *options,
                          struct message *error)
{
    const char *name = options->op;
    if (name ? repository_is_operator_name(name) && !job_kind_is(options->kind, KIND_IS_GRADED)
             : !options->unit)
        return 0;
    return REFUSE(
        request, MHD_HTTP_BAD_REQUEST, error,
        "op is the name of an operator's folder, for build, test and exec. unit needs it.",
        "op 是算子文件夹的名称，用于 build、test 和 exec 类作业。unit 需要与它同用。");
}

/* A label says whose work a job is, so a learner could pass for another with one. */
static int check_label(struct request *request, const char *label, struct message *error)
{
    if (label && request->user.role == ROLE_LEARNER)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error, "Only staff may give a job a label.",
                      "只有教师和管理员可以为作业设置 label。");
    return 0;
}

static int settle_time_limit(struct request *request, struct job_options *options,
                             struct message *error)
{
    const struct config *config = request->server->config;
    if (options->time_limit_s > config->max_time_limit_s)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "time_limit must be a number from 0.1 to %.10g, not \"%.10g\".",
                      "time_limit 必须是 0.1 到 %.10g 之间的数，而不是“%.10g”。",
                      config->max_time_limit_s, options->time_limit_s);
    bool runs_commands = options->kind != JOB_SUBMIT && options->kind != JOB_IMPORT;
    double least_s = runs_commands ? MIN(ROUTE_COMMAND_TIME_LIMIT_S, config->max_time_limit_s) : 0;
    options->time_limit_s = options->time_limit_s ?: MAX(config->default_time_limit_s, least_s);
    return 0;
}

static struct job_request *read_import(struct origin origin)
{
    return job_request_copy(&(struct job_request){
        .options = {JOB_IMPORT, .precheck = true},
        .workspace = origin.workspace,
        .new_workspace_name = origin.new_name,
        .new_workspace_problem = origin.problem,
    });
}

static struct job_request *read_options(struct request *request, struct origin origin,
                                        struct message *error)
{
    struct job_request asked = {*request_query(request, job_options),
                                .workspace = origin.workspace};
    const struct job_options *options = &asked.options;
    if (check_kind(request, options->kind, error) < 0 ||
        check_kind_options(request, options, error) < 0 ||
        check_operator(request, options, error) < 0 ||
        check_label(request, options->label, error) < 0 ||
        check_problem(request, options->problem, error) < 0 ||
        check_soc(request, options->soc, error) < 0)
        return NULL;
    asked.options.problem = options->problem ?: origin.problem;
    return job_request_copy(&asked);
}

static int choose_backend(struct request *request, const struct job_options *asked,
                          enum backend_kind *backend, struct message *error)
{
    cleanup_list(target) known = {0};
    if (workers_list_targets(request->server->db, &known, error) < 0)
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
static struct job_request *examine(struct request *request, struct origin origin,
                                   struct stored_job **earlier, enum backend_kind *backend,
                                   struct message *error)
{
    cleanup_record(job_request) asked =
        origin.is_import ? read_import(origin) : read_options(request, origin, error);
    if (!asked || settle_time_limit(request, &asked->options, error) < 0 ||
        exam_entry_read(request, &asked->options, error) < 0 ||
        jobs_find_by_key(request->server->db, request->user.id, request->idempotency_key, earlier,
                         error) < 0 ||
        (!*earlier && (exam_entry_check(request, &asked->options, error) < 0 ||
                       choose_backend(request, &asked->options, backend, error) < 0 ||
                       submission_check_allowance(request, error) < 0)))
        return NULL;
    return g_steal_pointer(&asked);
}

int submission_admit_from(struct request *request, struct origin origin, struct message *error)
{
    cleanup_record(stored_job) earlier = NULL;
    enum backend_kind backend;
    cleanup_record(job_request) asked = examine(request, origin, &earlier, &backend, error);
    if (!asked)
        return -1;
    if (earlier)
        room_note_repeat(request);
    return room_take(request, 0, error);
}

int submission_admit(struct request *request, struct message *error)
{
    return submission_admit_from(request, (struct origin){0}, error);
}

/* A job's copy of a workspace gives way afterwards, so it needs no room of its own. */
static int64_t bytes_to_keep(const struct request *request, const struct job_request *asked)
{
    bool is_graded = job_kind_is(asked->options.kind, KIND_IS_GRADED) && !asked->options.practice;
    bool is_copy = asked->workspace && asked->options.kind != JOB_IMPORT && !is_graded;
    return is_copy ? 0 : (int64_t)body_upload_size(request);
}

/* Routing makes a job a practice run if its hidden cases are withheld. */
static bool asks_the_same(const struct job_request *earlier, struct job_request asked)
{
    asked.options.practice |= earlier->options.practice;
    return record_equal(job_request_type(), earlier, &asked);
}

int submission_accept(struct request *request, struct origin origin, struct stored_job **job,
                      struct message *error)
{
    *job = NULL;
    cleanup_record(stored_job) earlier = NULL;
    struct new_job wanted = {.user_id = request->user.id,
                             .idempotency_key = request->idempotency_key,
                             .arrived_ms = request->arrived_ms};
    cleanup_record(job_request) asked = examine(request, origin, &earlier, &wanted.backend, error);
    if (!asked)
        return -1;
    wanted.asked = asked;
    wanted.upload_hash = body_upload_hash(request);
    if (earlier) {
        if (strcmp(earlier->upload_hash, wanted.upload_hash) != 0 ||
            !asks_the_same(earlier->asked, *asked))
            return REFUSE(request, MHD_HTTP_UNPROCESSABLE_CONTENT, error,
                          "This Idempotency-Key was used for another upload or other options.",
                          "此 Idempotency-Key 已用于另一份上传或不同的选项。");
        *job = g_steal_pointer(&earlier);
        return 0;
    }
    int kept = room_take(request, bytes_to_keep(request, asked), error) < 0
                   ? -1
                   : body_keep_upload(request);
    if (kept <= 0)
        return kept;
    if (entry_plan(request->server->db, &wanted, error) < 0)
        return -1;
    *job = queue_submit(request->server, &wanted, error);
    room_release(request);
    return *job ? 0 : -1;
}
