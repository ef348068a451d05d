#include "client/jobs/local.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "client/terminal/interrupt.h"
#include "common/cleanup.h"
#include "common/prefix.h"

#define ARCHIVE_FD 3
#define ARTIFACTS_FD 4

/* The worker hears of Ctrl-C once, from us, and cleans up its job if we die. */
static void prepare_worker(void *context G_GNUC_UNUSED)
{
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static int start_worker(const struct job_request *request, int archive_fd, int artifacts_fd,
                        GPid *worker, int *output_fd, struct message *error)
{
    g_autofree char *program = prefix_path("bin/npu-worker");
    g_autofree char *job = record_print(job_request_type(), request);
    const char *archive = "/dev/fd/" G_STRINGIFY(ARCHIVE_FD);
    const char *artifacts =
        artifacts_fd < 0 ? NULL : "--artifacts=/dev/fd/" G_STRINGIFY(ARTIFACTS_FD);
    const char *command[] = {program, "local", "--job", job, archive, artifacts, NULL};
    g_autoptr(GError) cause = NULL;
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, prepare_worker, NULL, -1, -1, -1,
            (int[]){archive_fd, artifacts_fd}, (int[]){ARCHIVE_FD, ARTIFACTS_FD}, artifacts ? 2 : 1,
            worker, NULL, output_fd, NULL, &cause))
        return FAIL(error, "--local needs npu-worker beside npuctl: %s",
                    "--local 需要与 npuctl 安装在一起的 npu-worker：%s", cause->message);
    return 0;
}

/* Shows the whole lines of `pending`, and leaves the rest there. */
static void show_lines(GString *pending, struct progress *progress)
{
    const char *line = pending->str;
    for (const char *end = strchr(line, '\n'); end; line = end + 1, end = strchr(line, '\n')) {
        struct message error;
        g_autoptr(cJSON) event = json_parse(line, end - line, "npu-worker", &error);
        progress_show_log(progress, json_string(event, "log", ""));
        if (json_member(event, "job"))
            progress_show_job(progress, cJSON_DetachItemFromObjectCaseSensitive(event, "job"));
    }
    g_string_erase(pending, 0, line - pending->str);
}

static void watch_worker(GPid worker, int output_fd, struct progress *progress)
{
    g_autoptr(GString) pending = g_string_new(NULL);
    for (;;) {
        if (interrupt_wait_for_input(output_fd)) {
            interrupt_acknowledge();
            kill(worker, SIGTERM);
        }
        char piece[1 << 16];
        ssize_t length = read(output_fd, piece, sizeof piece);
        if (length <= 0)
            return;
        g_string_append_len(pending, piece, length);
        show_lines(pending, progress);
    }
}

int local_run_job(const struct job_request *request, int archive_fd, int artifacts_fd,
                  struct progress *progress, struct message *error)
{
    GPid worker;
    cleanup_fd int output_fd = -1;
    if (start_worker(request, archive_fd, artifacts_fd, &worker, &output_fd, error) < 0)
        return -1;
    watch_worker(worker, output_fd, progress);
    waitpid(worker, NULL, 0);
    if (!progress_is_finished(progress))
        return FAIL(error,
                    "npu-worker ended without a result. `npu-worker doctor` checks this machine.",
                    "npu-worker 未给出结果便退出了。可运行 `npu-worker doctor` 检查本机。");
    return 0;
}

cJSON *local_run_quietly(const struct job_request *request, int archive_fd, struct message *error)
{
    g_autoptr(Progress) progress = progress_new(&(struct invocation){0});
    progress->log_stream = NULL;
    if (local_run_job(request, archive_fd, -1, progress, error) < 0)
        return NULL;
    if (progress->job->summary.verdict == VERDICT_CANCELLED) {
        message_set_phrase(error, &progress->job->summary.message);
        return NULL;
    }
    return g_steal_pointer(&progress->json);
}
