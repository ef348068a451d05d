/* The data stage: runs the problem's reference, in a sandbox that holds nothing of the learner's.
 */
#include <string.h>

#include "worker/job.h"

enum {
    DATA_TIME_LIMIT_MS = 120 * 1000,
    DATA_MEMORY_LIMIT_MIB = 4096,
    DATA_DISK_LIMIT_MIB = 4096,
};

static char *print_request(const struct job *job)
{
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "seed", json_string(job->assignment, "seed", NULL));
    json_set_text(request, "operator",
                  json_string(json_member(job->problem, "operator"), "op", NULL));
    cJSON *cases = cJSON_AddArrayToObject(request, "cases");
    for (size_t i = 0; i < job->case_count; i++) {
        cJSON *test_case = cJSON_Duplicate(job->cases[i].definition, true);
        cJSON_AddNumberToObject(test_case, "number", job->cases[i].number);
        cJSON_AddNumberToObject(test_case, "timed_launches", job->cases[i].timed_launches);
        cJSON_AddItemToArray(cases, test_case);
    }
    return json_print(request);
}

static int write_request(struct job *job, struct message *error)
{
    if (!json_string(job->assignment, "seed", NULL))
        return FAIL_INTERNAL(error, "The job was assigned no seed.");
    g_autofree char *request = print_request(job);
    const char *source = json_string(job->problem, "reference", "");
    if (scratch_make_folder(job->scratch, "reference", error) < 0 ||
        scratch_write(job->scratch, "reference/request.json", request, strlen(request), error) < 0)
        return -1;
    return scratch_write(job->scratch, "reference/reference.py", source, strlen(source), error);
}

static int run_reference(struct job *job, struct sandbox_usage *usage, GString *output,
                         struct message *error)
{
    /* Debian's NumPy belongs to this interpreter, which need not be the first on the path. */
    const char *const script = JOB_LIBEXEC "/make_cases.py";
    const char *const argv[] = {
        "/usr/bin/python3",       "-I", script, "reference/request.json",
        "reference/reference.py", ".",  NULL,
    };
    /* OpenBLAS would otherwise start a thread for every core while NumPy loads. */
    const char *const environment[] = {"OPENBLAS_NUM_THREADS=1", NULL};
    const struct sandbox_mount mounts[] = {
        {scratch_path(job->scratch, "reference"), "/job/reference", SANDBOX_READ_ONLY},
        {scratch_path(job->scratch, "cases"), "/job/cases", SANDBOX_WRITABLE},
        {scratch_path(job->scratch, "expected"), "/job/expected", SANDBOX_WRITABLE},
    };
    const struct job_command command = {
        .argv = argv,
        .environment = environment,
        .directory = "/job",
        .mounts = mounts,
        .mount_count = G_N_ELEMENTS(mounts),
        .limits = {.wall_ms = DATA_TIME_LIMIT_MS,
                   .cpu_ms = DATA_TIME_LIMIT_MS,
                   .memory_bytes = (int64_t)DATA_MEMORY_LIMIT_MIB << 20,
                   .disk_bytes = (int64_t)DATA_DISK_LIMIT_MIB << 20},
        .quiet = true,
        .output = output,
    };
    return job_run(job, &command, usage, error);
}

int stage_data(struct job *job, struct message *error)
{
    struct sandbox_usage usage;
    g_autoptr(GString) output = g_string_new(NULL);
    if (scratch_make_folder(job->scratch, "cases", error) < 0 ||
        scratch_make_folder(job->scratch, "expected", error) < 0 || write_request(job, error) < 0 ||
        run_reference(job, &usage, output, error) < 0)
        return -1;
    if (usage.end != SANDBOX_EXITED)
        return FAIL(error,
                    "The problem's reference crashed, or needed more than %d s, %d MiB of memory "
                    "or %d MiB of disk. Tell the problem's author.",
                    "题目的参考实现崩溃，或超出了 %d 秒、%d MiB 内存、%d MiB 磁盘的限制。"
                    "请联系出题人。",
                    DATA_TIME_LIMIT_MS / 1000, DATA_MEMORY_LIMIT_MIB, DATA_DISK_LIMIT_MIB);
    if (usage.exit_code != 0)
        return FAIL(error, "The problem's reference failed. Tell the problem's author: %s",
                    "题目的参考实现运行失败，请联系出题人：%s", g_strchomp(output->str));
    return 0;
}
