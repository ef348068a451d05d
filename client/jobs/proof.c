#include "client/jobs/proof.h"

#include <string.h>
#include <sys/mman.h>

#include "client/jobs/local.h"
#include "client/jobs/report.h"
#include "client/terminal/progress_bar.h"
#include "common/cleanup.h"
#include "common/protocol/verdict.h"

static int open_upload(const struct proof_plan *plan, struct message *error)
{
    g_autoptr(cJSON) folder = cJSON_CreateObject();
    json_set_text(folder, "id", plan->id);
    json_set(folder, "files", cJSON_Duplicate(plan->files, true));
    g_autofree char *text = json_print(folder);
    cleanup_fd int fd = memfd_create("problem.json", MFD_CLOEXEC);
    if (fd < 0 || write(fd, text, strlen(text)) != (ssize_t)strlen(text))
        return FAIL_ERRNO(error, "cannot make room for the problem's files");
    return fd_steal(&fd);
}

static cJSON *stage_of(const cJSON *job)
{
    return cJSON_GetArrayItem(json_member(job, "stages"), 0);
}

static void draw_progress(const cJSON *job)
{
    const cJSON *stage = stage_of(job);
    if (g_str_equal(json_string(stage, "state", ""), "running"))
        progress_bar_draw((unsigned)json_integer(stage, "gradings_done", 0),
                          (unsigned)json_integer(stage, "gradings", 0),
                          LOCALIZED("gradings", "次评测"));
}

static cJSON *run_check(const struct proof_plan *plan, struct message *error)
{
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "kind", "check");
    json_set_text(request, "problem", plan->id);
    json_set_text(request, "soc", plan->soc);
    cJSON_AddNumberToObject(request, "seeds", plan->seeds);
    g_autoptr(Progress) progress = progress_new(&(struct invocation){0});
    progress->log_stream = NULL;
    progress->on_job = draw_progress;
    cleanup_fd int upload_fd = open_upload(plan, error);
    int status = upload_fd < 0 ? -1 : local_run_job(request, upload_fd, -1, progress, error);
    progress_bar_erase();
    return status < 0 ? NULL : g_steal_pointer(&progress->job);
}

cJSON *proof_run(const struct proof_plan *plan, struct message *error)
{
    g_autoptr(cJSON) job = run_check(plan, error);
    if (!job)
        return NULL;
    enum verdict verdict = verdict_find(json_string(job, "verdict", NULL));
    const cJSON *checks = json_member(stage_of(job), "checks");
    if (verdict == VERDICT_CANCELLED || !checks) {
        message_from_json(error, job, "message");
        return NULL;
    }
    cJSON *proof = cJSON_CreateObject();
    json_set_text(proof, "problem", plan->id);
    cJSON_AddBoolToObject(proof, "passed", verdict == VERDICT_ACCEPTED);
    cJSON_AddNumberToObject(proof, "seeds", plan->seeds);
    json_set(proof, "checks", cJSON_Duplicate(checks, true));
    bool solution_fails = g_str_equal(json_string(checks->child, "outcome", ""), "failed");
    json_set(proof, "job", solution_fails ? g_steal_pointer(&job) : cJSON_CreateNull());
    return proof;
}

void proof_print(const cJSON *proof)
{
    if (cJSON_IsObject(json_member(proof, "job")))
        report_print(json_member(proof, "job"));
    const cJSON *check;
    cJSON_ArrayForEach (check, json_member(proof, "checks")) {
        const char *outcome = json_string(check, "outcome", "");
        if (g_str_equal(outcome, "passed"))
            terminal_print_colored(stdout, COLOR_GREEN, LOCALIZED("ok     ", "通过"));
        else if (g_str_equal(outcome, "warning"))
            terminal_print_colored(stdout, COLOR_YELLOW, LOCALIZED("warning", "警告"));
        else
            terminal_print_colored(stdout, COLOR_RED, LOCALIZED("failed ", "失败"));
        terminal_print(stdout, "  %s\n", member_localized(check, "message"));
    }
}
