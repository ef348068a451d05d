#include "client/jobs/proof.h"

#include <string.h>
#include <sys/mman.h>

#include "client/jobs/local.h"
#include "client/jobs/report.h"
#include "client/terminal/progress_bar.h"
#include "common/cleanup.h"

static int open_upload(const struct proof_plan *plan, struct message *error)
{
    g_autofree char *text = record_print(check_upload_type(), &plan->upload);
    cleanup_fd int fd = memfd_create("problem.json", MFD_CLOEXEC);
    if (fd < 0 || write(fd, text, strlen(text)) != (ssize_t)strlen(text))
        return FAIL_ERRNO(error, "cannot make room for the problem's files");
    return fd_steal(&fd);
}

static void draw_progress(const struct job_document *job)
{
    FOR_EACH (stage, job->report.stages)
        if (stage->state == STAGE_RUNNING)
            progress_bar_draw((unsigned)stage->gradings_done.value, (unsigned)stage->gradings.value,
                              LOCALIZED("gradings", "次评测"));
}

static struct job_document *run_check(const struct proof_plan *plan, struct message *error)
{
    const struct job_request request = {{JOB_CHECK, .problem = plan->upload.id, .soc = plan->soc},
                                        .seeds = plan->seeds};
    g_autoptr(Progress) progress = progress_new(&(struct invocation){0});
    progress->log_stream = NULL;
    progress->on_job = draw_progress;
    cleanup_fd int upload_fd = open_upload(plan, error);
    int status = upload_fd < 0 ? -1 : local_run_job(&request, upload_fd, -1, progress, error);
    progress_bar_erase();
    return status < 0 ? NULL : g_steal_pointer(&progress->job);
}

struct proof *proof_run(const struct proof_plan *plan, struct message *error)
{
    cleanup_record(job_document) job = run_check(plan, error);
    if (!job)
        return NULL;
    struct stage_report_list stages = job->report.stages;
    if (job->summary.verdict == VERDICT_CANCELLED || stages.count == 0 ||
        stages.items[0]->checks.count == 0) {
        message_set_phrase(error, &job->summary.message);
        return NULL;
    }
    struct problem_check_list checks = stages.items[0]->checks;
    bool solution_fails = checks.items[0]->outcome == CHECK_FAILED;
    return proof_copy(&(struct proof){plan->upload.id, job->summary.verdict == VERDICT_ACCEPTED,
                                      plan->seeds, checks, solution_fails ? job : NULL});
}

void proof_print(const struct proof *proof)
{
    if (proof->job)
        report_print(proof->job);
    FOR_EACH (check, proof->checks) {
        if (check->outcome == CHECK_PASSED)
            terminal_print_colored(stdout, COLOR_GREEN, LOCALIZED("ok     ", "通过"));
        else if (check->outcome == CHECK_WARNING)
            terminal_print_colored(stdout, COLOR_YELLOW, LOCALIZED("warning", "警告"));
        else
            terminal_print_colored(stdout, COLOR_RED, LOCALIZED("failed ", "失败"));
        terminal_print(stdout, "  %s\n", phrase_localized(&check->message));
    }
}
