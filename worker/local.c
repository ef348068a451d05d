#include "worker/local.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/sendfile.h>

#include "common/cleanup.h"
#include "common/json.h"
#include "common/prefix.h"
#include "common/problem/folder.h"
#include "common/protocol/route.h"
#include "common/protocol/verdict.h"
#include "worker/proof/proof.h"

struct local {
    const cJSON *offer;
    struct problem_list problems;
    const char *artifacts_path;
    cJSON *job;
    GString *partial; /* The log's last bytes, while they are only the start of a character. */
    struct message refusal;
};

/* A signal handler can reach nothing else. */
static int cancel_fd = -1;

static void cancel(int signal G_GNUC_UNUSED)
{
    eventfd_write(cancel_fd, 1);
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

static void print_event(const char *name, const cJSON *value)
{
    g_autofree char *text = json_print(value);
    printf("{\"%s\":%s}\n", name, text);
    fflush(stdout);
}

static void print_log(GString *pending, size_t length)
{
    if (length == 0)
        return;
    g_autofree char *text = g_utf8_make_valid(pending->str, (gssize)length);
    g_autoptr(cJSON) value = cJSON_CreateString(text);
    print_event("log", value);
    g_string_erase(pending, 0, (gssize)length);
}

static void on_log(void *context, const char *bytes, size_t length)
{
    GString *pending = ((struct local *)context)->partial;
    g_string_append_len(pending, bytes, (gssize)length);
    const char *end = pending->str + pending->len;
    const char *last = g_utf8_find_prev_char(pending->str, end);
    bool is_cut = last && *last && g_utf8_get_char_validated(last, end - last) == (gunichar)-2;
    print_log(pending, (is_cut ? last : end) - pending->str);
}

static void on_stages(void *context, const cJSON *stages)
{
    struct local *local = context;
    json_set(local->job, "stages", cJSON_Duplicate(stages, true));
    print_event("job", local->job);
}

static int route(void *context, const cJSON *found, cJSON **assignment,
                 struct message *error G_GNUC_UNUSED)
{
    struct local *local = context;
    *assignment = route_assign(local->job, found, local->problems,
                               json_member(local->offer, "socs"), &local->refusal);
    if (!*assignment)
        return 0;
    const char *problem = json_string(json_member(*assignment, "problem"), "id", NULL);
    json_set_text(local->job, "problem", problem);
    json_set_text(local->job, "soc", json_string(*assignment, "soc", NULL));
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

static void stamp(cJSON *job, const char *key)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *text = g_date_time_format_iso8601(now);
    json_set_text(job, key, text);
}

static void merge(cJSON *job, const cJSON *members)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, members)
        json_set(job, member->string, cJSON_Duplicate(member, true));
}

static cJSON *new_job(const cJSON *request, const cJSON *offer)
{
    cJSON *job = cJSON_Parse(
        "{\"id\": \"local\", \"kind\": \"submit\", \"state\": \"running\", \"verdict\": null, "
        "\"message\": null, \"message_zh\": null, \"problem\": null, \"practice\": false, "
        "\"score\": null, \"exit_code\": null, \"command\": null, \"soc\": null, \"card_seconds\": 0, \"finished_at\": null, "
        "\"notes\": [], \"stages\": [], \"cases\": [], \"findings\": [], \"artifacts\": []}");
    merge(job, request);
    json_set_text(job, "user", g_get_user_name());
    json_set_text(job, "backend", json_string(offer, "backend", NULL));
    stamp(job, "created_at");
    stamp(job, "started_at");
    return job;
}

/* A result of NULL means that routing refused the upload. */
static void finish_job(struct local *local, cJSON *result)
{
    if (result) {
        double card_seconds = json_number(result, "device_us", 0) / G_USEC_PER_SEC;
        cJSON_DeleteItemFromObjectCaseSensitive(result, "device_us");
        cJSON_DeleteItemFromObjectCaseSensitive(result, "fingerprint");
        json_set(local->job, "card_seconds", cJSON_CreateNumber(card_seconds));
        merge(local->job, result);
    } else {
        json_set_text(local->job, "verdict", verdict_name(VERDICT_INVALID_SUBMISSION));
        message_add_to_json(local->job, "message", &local->refusal);
        if (route_is_graded(local->job))
            json_set(local->job, "score", cJSON_CreateNumber(0));
    }
    json_set_text(local->job, "state", "finished");
    stamp(local->job, "finished_at");
    print_log(local->partial, local->partial->len);
    print_event("job", local->job);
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

int local_run(struct pipeline *pipeline, const cJSON *request, const char *archive_path,
              const char *artifacts_path, struct message *error)
{
    if (!cJSON_IsObject(request))
        return FAIL_INTERNAL(error, "--job takes a JSON object");
    cleanup_fd int upload_fd = open(archive_path, O_RDONLY | O_CLOEXEC);
    if (upload_fd < 0)
        return FAIL_ERRNO(error, "%s", archive_path);
    cleanup_list(problem) problems = {0};
    if (load_problems(json_string(request, "problem_folder", NULL), &problems, error) < 0 ||
        cancel_on_signals(error) < 0)
        return -1;

    g_autoptr(cJSON) offer = backend_offer(pipeline->backend);
    g_autoptr(cJSON) job = new_job(request, offer);
    g_autoptr(GString) partial = g_string_new(NULL);
    struct local local = {.offer = offer,
                          .problems = problems,
                          .artifacts_path = artifacts_path,
                          .job = job,
                          .partial = partial};
    struct job_owner owner = {
        .context = &local,
        .cancel_fd = cancel_fd,
        .on_stages = on_stages,
        .on_log = on_log,
        .route = route,
        .keep_artifacts = artifacts_path ? keep_artifacts : NULL,
    };
    g_autoptr(cJSON) asked = cJSON_Duplicate(job, true);
    g_autoptr(cJSON) result =
        (route_is_check(asked) ? proof_run : pipeline_run)(pipeline, asked, upload_fd, &owner);
    finish_job(&local, result);
    return 0;
}
