#include "worker/commands/step.h"

#include <string.h>

#include "worker/backend/backend.h"
#include "worker/commands/step_judge.h"
#include "worker/commands/step_sources.h"
#include "worker/commands/workspace.h"
#include "worker/source/sources.h"

#define WORK SOURCES_TOP
#define REPORTS "/job/reports"
#define REPORT "report.jsonl"
#define CRASH_REPORT "crash"
#define RECIPES JOB_LIBEXEC "/recipes"
/* ModelArts' notebooks have this home, so learners' scripts name it. */
#define HOME "/home/ma-user"
/* recipes/enter.sh puts its folders on the search paths. */
#define LINKS "/opt/npupool-links"

enum {
    BUILD_LIMIT_MS = 300 * 1000,
    /* On a card, a repository's build first compiles the libraries that it depends on. */
    REPOSITORY_BUILD_LIMIT_MS = 1800 * 1000,
    MEMORY_LIMIT_MIB = 4096,
};

static GStrv make_argv(const struct step *step)
{
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add(argv, RECIPES "/enter.sh");
    if (step->purpose == STEP_EXEC) {
        g_strv_builder_addv(argv, (const char **)step->argv);
        return g_strv_builder_end(argv);
    }
    g_autofree char *recipe =
        g_strdup_printf(RECIPES "/%s.sh", json_string(step->part, "layout", ""));
    g_autofree char *place = g_build_filename(WORK, json_string(step->part, "path", "."), NULL);
    g_strv_builder_add_many(argv, recipe, step->purpose == STEP_BUILD ? "build" : "test", place,
                            NULL);
    const cJSON *folder;
    cJSON_ArrayForEach (folder, json_member(step->part, "needs"))
        g_strv_builder_add(argv, folder->valuestring);
    return g_strv_builder_end(argv);
}

static GStrv make_environment(const struct job *job)
{
    const char *repository = json_string(cJSON_GetArrayItem(job->parts, 0), "repository", NULL);
    g_autofree char *checkout = repository ? g_canonicalize_filename(repository, WORK) : NULL;
    const char *const variables[][2] = {
        {"NPUPOOL_CHECKOUT", checkout ? checkout : ""},
        {"HOME", HOME},
        {"NPUPOOL_SOC", job->soc->name},
        {"NPUPOOL_BACKEND", job->backend->name},
        {"NPUPOOL_REPORT", REPORTS "/" REPORT},
        {"NPUPOOL_CRASH_REPORT", REPORTS "/" CRASH_REPORT},
        {"NPUPOOL_PYTHON", job->python ? job->python : ""},
    };
    GStrv environment = g_new0(char *, G_N_ELEMENTS(variables) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        environment[i] = g_strjoin("=", variables[i][0], variables[i][1], NULL);
    return environment;
}

/*
 * Each operator project installs into a folder of its own, since all have the same vendor. A
 * workspace's first project shares that of its commands, which is the one that is kept.
 */
static int vendors_number(const struct job *job, const cJSON *part)
{
    int64_t package = json_integer(part, "package", -1);
    const cJSON *first = job->parts ? job->parts->child : NULL;
    while (first && !g_str_equal(json_string(first, "layout", ""), "framework"))
        first = first->next;
    bool is_kept = workspace_is_in_use(job) && package == json_integer(first, "package", -1);
    return is_kept ? 0 : (int)package + 1;
}

static GArray *make_mounts(struct job *job, const struct step *step, const char *reports,
                           struct message *error)
{
    g_autofree char *vendors = g_strdup_printf("vendors/%d", vendors_number(job, step->part));
    const char *const folders[][2] = {
        {"project", WORK},
        {"home", HOME},
        {reports, REPORTS},
        {vendors, BACKEND_TOOLKIT "/opp/vendors"},
    };
    g_autoptr(GArray) mounts = g_array_new(false, false, sizeof(struct sandbox_mount));
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        if (scratch_make_folder(job->scratch, folders[i][0], error) < 0)
            return NULL;
        job_add_mount(mounts, scratch_path(job->scratch, folders[i][0]), folders[i][1],
                      SANDBOX_WRITABLE);
    }
    if (scratch_provide_link(job->scratch, "home/Ascend", "/usr/local/Ascend", error) < 0)
        return NULL;
    /* Debian has no command named python. */
    job_add_mount(mounts, "/usr/bin/python3", LINKS "/bin/python", SANDBOX_LINK);
    /* Examples of the operator repositories include their own API as if it were built in. */
    job_add_mount(mounts, BACKEND_TOOLKIT "/opp/vendors/customize/op_api/include",
                  LINKS "/include/aclnnop", SANDBOX_LINK);
    if (job->python)
        job_add_mount(mounts, job->python, job->python, SANDBOX_READ_ONLY);
    return g_steal_pointer(&mounts);
}

static int64_t build_limit_ms(const struct job *job, const cJSON *part)
{
    return job->backend->chips && json_member(part, "repository") ? REPOSITORY_BUILD_LIMIT_MS
                                                                  : BUILD_LIMIT_MS;
}

int step_run(struct job *job, const struct step *step, struct step_outcome *outcome,
             struct message *error)
{
    g_autofree char *reports = g_strdup_printf("reports/%d", job->step_count++);
    g_autoptr(GArray) mounts = make_mounts(job, step, reports, error);
    if (!mounts || step_sources_read(job, step->part, error) < 0)
        return -1;
    g_auto(GStrv) argv = make_argv(step);
    g_auto(GStrv) environment = make_environment(job);
    g_autoptr(GString) output = g_string_new(NULL);
    int64_t limit_ms = step->limit_ms ? step->limit_ms : build_limit_ms(job, step->part);
    struct job_command command = {
        .argv = (const char *const *)argv,
        .environment = (const char *const *)environment,
        .directory = WORK,
        .mounts = &g_array_index(mounts, struct sandbox_mount, 0),
        .mount_count = mounts->len,
        .limits = {.wall_ms = limit_ms - step->spent_ms,
                   .memory_bytes = (int64_t)MEMORY_LIMIT_MIB << 20},
        .uses_toolkit = true,
        .is_bash_script = true,
        .uses_device = step->purpose != STEP_BUILD,
        .output = output,
    };
    struct sandbox_usage usage = {.end = SANDBOX_WALL_TIME_LIMIT};
    int status = command.limits.wall_ms > 0 ? job_run(job, &command, &usage, error) : 0;
    *outcome = (struct step_outcome){.wall_us = usage.wall_us};
    if (status < 0)
        return -1;
    step_sources_add_written(job, step->part);

    command.limits.wall_ms = limit_ms; /* This is the limit that the learner knows. */
    g_autofree char *report = g_build_filename(reports, REPORT, NULL);
    g_autofree char *crash = g_build_filename(reports, CRASH_REPORT, NULL);
    /* A NUL that a program printed would hide the verdict line after it. */
    for (size_t i = 0; i < output->len; i++)
        output->str[i] = output->str[i] ? output->str[i] : ' ';
    struct step_evidence evidence = {usage, job_limits(&command), output->str, report, crash};
    step_judge(job, step, &evidence, outcome);
    return 0;
}

bool step_has_succeeded(const struct step_outcome *outcome)
{
    return (outcome->verdict == VERDICT_COMPLETED || outcome->verdict == VERDICT_ACCEPTED) &&
           outcome->exit_code == 0;
}

int step_end_job(struct job *job, const struct step_outcome *outcome)
{
    bool is_accepted = outcome->verdict == VERDICT_ACCEPTED;
    job_fail(job, is_accepted ? VERDICT_COMPLETED : outcome->verdict, &outcome->message);
    if (outcome->exit_code >= 0)
        json_set(job->result, "exit_code", cJSON_CreateNumber(outcome->exit_code));
    return step_has_succeeded(outcome) ? 0 : -1;
}
