#include "worker/local.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/sendfile.h>

#include "common/cleanup.h"
#include "common/event.h"
#include "common/prefix.h"
#include "common/problem/folder.h"
#include "common/protocol/job.h"
#include "common/utf8.h"
#include "worker/proof/proof.h"

struct local {
    const struct backend *backend;
    const struct job_request *request;
    struct problem_list problems;
    const char *artifacts_path;
    struct job_summary summary; /* It borrows its texts. */
    GString *partial; /* The log's last bytes, while they are only the start of a character. */
    struct job_result *refused; /* The result if routing refuses. It has the stages so far. */
};

/* A signal handler can reach nothing else. */
static int cancel_fd = -1;

static void cancel(int signal G_GNUC_UNUSED)
{
    event_set(cancel_fd);
}

/* A reader that has gone away cancels the job too, and its files are still removed. */
static int cancel_on_signals(struct message *error)
{
    cancel_fd = eventfd(0, EFD_CLOEXEC);
    if (cancel_fd < 0)
        return FAIL_ERRNO(error, "eventfd");
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    const struct sigaction action = {.sa_handler = cancel, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, NULL);
    return 0;
}

static void print_line(const cJSON *event)
{
    g_autofree char *text = json_print(event);
    puts(text);
    fflush(stdout);
}

static void print_log(GString *pending, size_t length)
{
    if (length == 0)
        return;
    g_autofree char *text = g_utf8_make_valid(pending->str, (gssize)length);
    g_autoptr(cJSON) event = local_event_to_json(&(struct local_event){.log = text});
    print_line(event);
    g_string_erase(pending, 0, (gssize)length);
}

static void print_job(const struct local *local, const struct job_result *result)
{
    struct job_document job = {.summary = local->summary, .report = result->report};
    g_autoptr(cJSON) event = local_event_to_json(&(struct local_event){.job = &job});
    /* No pool shows these, so they are no part of a job's document. */
    cJSON *guesses =
        result->guesses.count ? cJSON_AddObjectToObject(event->child, "guesses") : NULL;
    FOR_EACH (outcomes, result->guesses)
        json_set(guesses, outcomes->case_name, guess_outcomes_to_json(outcomes));
    print_line(event);
}

static void on_log(void *context, const char *bytes, size_t length)
{
    GString *pending = ((struct local *)context)->partial;
    g_string_append_len(pending, bytes, (gssize)length);
    print_log(pending, utf8_whole_length(pending->str, pending->len));
}

static void on_stages(void *context, struct stage_report_list stages)
{
    struct local *local = context;
    const struct job_result so_far = {.report.stages = stages};
    record_replace(job_report_type(), &local->refused->report, job_report_copy(&so_far.report));
    print_job(local, &so_far);
}

static int route(void *context, const struct upload_facts *found, struct assignment **assignment,
                 struct message *error G_GNUC_UNUSED)
{
    struct local *local = context;
    struct message refusal;
    *assignment = pipeline_assign(local->backend, local->request, found, local->problems, &refusal);
    if (*assignment) {
        const struct problem *problem = (*assignment)->problem;
        local->summary.problem = g_intern_string(problem ? problem->id : NULL);
        local->summary.soc = g_intern_string((*assignment)->soc);
    } else {
        phrase_set_message(&local->refused->message, &refusal);
    }
    return 0;
}

static int keep_artifacts(void *context, int archive_fd, struct message *error)
{
    const char *path = ((struct local *)context)->artifacts_path;
    cleanup_fd int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    off_t size = lseek(archive_fd, 0, SEEK_END);
    for (off_t offset = 0; offset < size;) {
        if (fd < 0 || sendfile(fd, archive_fd, &offset, size - offset) <= 0)
            return FAIL_ERRNO(error, "cannot write %s", path);
    }
    return 0;
}

static struct job_summary begin_summary(const struct job_options *options,
                                        enum backend_kind backend)
{
    int64_t now_ms = g_get_real_time() / 1000;
    return (struct job_summary){
        .id = "local",
        .user = g_get_user_name(),
        .kind = options->kind,
        .state = JOB_RUNNING,
        .problem = options->problem,
        .practice = options->practice,
        .command = options->command,
        .backend = backend,
        .soc = options->soc,
        .toolkit = options->toolkit,
        .created_ms = now_ms,
        .started_ms = now_ms,
    };
}

static void end_summary(struct job_summary *summary, const struct job_result *result)
{
    summary->state = JOB_FINISHED;
    summary->verdict = result->verdict;
    summary->message = result->message;
    summary->score =
        (struct maybe_number){result->score, .is_set = job_kind_is(summary->kind, KIND_IS_GRADED)};
    summary->exit_code = result->exit_code;
    summary->stopped_by = result->stopped_by;
    summary->soc = result->soc ?: summary->soc;
    summary->card_seconds = result->device_us / G_USEC_PER_SEC;
    summary->finished_ms = g_get_real_time() / 1000;
}

/* An author's folder, if there is one, takes the place of the installed problems. */
static int load_problems(const char *own_folder, struct problem_list *problems,
                         struct message *error)
{
    g_autofree char *installed = prefix_path("share/npupool/problems");
    if (!own_folder)
        return problem_load_all(installed, problems, error);
    struct problem *problem = problem_load(own_folder, error);
    if (problem)
        LIST_ADD(*problems, problem);
    return problem ? 0 : -1;
}

int local_run(struct pipeline *pipeline, const struct job_request *request,
              const char *archive_path, const char *artifacts_path, struct message *error)
{
    cleanup_fd int upload_fd = open(archive_path, O_RDONLY | O_CLOEXEC);
    if (upload_fd < 0)
        return FAIL_ERRNO(error, "%s", archive_path);
    cleanup_list(problem) problems = {0};
    if (load_problems(request->problem_folder, &problems, error) < 0 ||
        cancel_on_signals(error) < 0)
        return -1;

    g_autoptr(GString) partial = g_string_new(NULL);
    cleanup_record(job_result) refused = job_result_new();
    refused->verdict = VERDICT_INVALID_SUBMISSION;
    struct local local = {
        .backend = pipeline->backend,
        .request = request,
        .problems = problems,
        .artifacts_path = artifacts_path,
        .summary = begin_summary(&request->options, pipeline->backend->kind),
        .partial = partial,
        .refused = refused,
    };
    struct job_owner owner = {
        .context = &local,
        .cancel_fd = cancel_fd,
        .on_stages = on_stages,
        .on_log = on_log,
        .route = route,
        .keep_artifacts = artifacts_path ? keep_artifacts : NULL,
    };
    bool is_check = request->options.kind == JOB_CHECK;
    cleanup_record(job_result) result =
        (is_check ? proof_run : pipeline_run)(pipeline, request, upload_fd, &owner)
            ?: job_result_copy(refused);
    print_log(partial, partial->len);
    end_summary(&local.summary, result);
    print_job(&local, result);
    return 0;
}
