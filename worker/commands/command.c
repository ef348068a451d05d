#include "worker/commands/command.h"

#include <string.h>

#include "worker/backend/mounts.h"
#include "worker/commands/command_sources.h"
#include "worker/commands/workspace.h"
#include "worker/source/sources.h"

#define WORK SOURCES_TOP
#define REPORTS "/job/reports"
#define REPORT "report.jsonl"
#define CRASH_REPORT "crash"
#define RECIPES PROGRAM_LIBEXEC "/recipes"
/* ModelArts' notebooks have this home, so learners' scripts name it. */
#define HOME "/home/ma-user"
/* recipes/enter.sh puts its folders on the search paths. */
#define LINKS "/opt/npupool-links"

enum {
    BUILD_LIMIT_MS = 300 * 1000,
    REPOSITORY_BUILD_LIMIT_MS = 1800 * 1000, /* With the libraries that it depends on. */
    MEMORY_LIMIT_MIB = 4096,
};

static GStrv make_argv(const struct command *command)
{
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add(argv, RECIPES "/enter.sh");
    if (command->purpose == COMMAND_EXEC) {
        g_strv_builder_addv(argv, (const char **)command->argv);
        return g_strv_builder_end(argv);
    }
    g_autofree char *recipe =
        g_strdup_printf(RECIPES "/%s.sh", json_string(command->part, "layout", ""));
    g_autofree char *place = g_build_filename(WORK, json_string(command->part, "path", "."), NULL);
    g_strv_builder_add_many(argv, recipe, command->purpose == COMMAND_BUILD ? "build" : "test",
                            place, NULL);
    const cJSON *folder;
    cJSON_ArrayForEach (folder, json_member(command->part, "needs"))
        g_strv_builder_add(argv, folder->valuestring);
    return g_strv_builder_end(argv);
}

static GStrv make_environment(const struct commands *commands)
{
    const struct job *job = commands->job;
    const char *repository =
        json_string(cJSON_GetArrayItem(commands->parts, 0), "repository", NULL);
    g_autofree char *checkout = repository ? g_canonicalize_filename(repository, WORK) : NULL;
    const char *const variables[][2] = {
        {"NPUPOOL_CHECKOUT", checkout ?: ""},
        {"HOME", HOME},
        {"NPUPOOL_SOC", job->soc->name},
        {"NPUPOOL_BACKEND", backend_kind_name(job->backend->kind)},
        {"NPUPOOL_REPORT", REPORTS "/" REPORT},
        {"NPUPOOL_CRASH_REPORT", REPORTS "/" CRASH_REPORT},
        {"NPUPOOL_PYTHON", commands->python ?: ""},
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
static int vendors_number(const struct commands *commands, const cJSON *part)
{
    int64_t package = json_integer(part, "package", -1);
    const cJSON *first = commands->parts ? commands->parts->child : NULL;
    while (first && !g_str_equal(json_string(first, "layout", ""), "framework"))
        first = first->next;
    bool is_kept =
        workspace_is_in_use(commands->job) && package == json_integer(first, "package", -1);
    return is_kept ? 0 : (int)package + 1;
}

static GArray *make_mounts(const struct commands *commands, const struct command *command,
                           const char *reports, struct message *error)
{
    struct job *job = commands->job;
    g_autofree char *vendors =
        g_strdup_printf("vendors/%d", vendors_number(commands, command->part));
    const char *const folders[][2] = {
        {"project", WORK},
        {"home", HOME},
        {reports, REPORTS},
        {vendors, TOOLKIT_LATEST "/opp/vendors"},
    };
    g_autoptr(GArray) mounts = mounts_new(NULL, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        if (scratch_make_folder(job->scratch, folders[i][0], error) < 0)
            return NULL;
        mounts_add(mounts, scratch_path(job->scratch, folders[i][0]), folders[i][1],
                   SANDBOX_WRITABLE);
    }
    if (scratch_provide_link(job->scratch, "home/Ascend", "/usr/local/Ascend", error) < 0)
        return NULL;
    /* Debian has no command named python. */
    mounts_add(mounts, "/usr/bin/python3", LINKS "/bin/python", SANDBOX_LINK);
    /* Examples of the operator repositories include their own API as if it were built in. */
    mounts_add(mounts, TOOLKIT_LATEST "/opp/vendors/customize/op_api/include",
               LINKS "/include/aclnnop", SANDBOX_LINK);
    if (commands->python)
        mounts_add(mounts, commands->python, commands->python, SANDBOX_READ_ONLY);
    return g_steal_pointer(&mounts);
}

static int64_t build_limit_ms(const struct job *job, const cJSON *part)
{
    return job->toolkit->builds_dependencies && json_member(part, "repository")
               ? REPOSITORY_BUILD_LIMIT_MS
               : BUILD_LIMIT_MS;
}

int command_run(struct commands *commands, const struct command *command,
                struct command_outcome *outcome, struct message *error)
{
    struct job *job = commands->job;
    g_autofree char *reports = g_strdup_printf("reports/%u", commands->count++);
    g_autoptr(GArray) mounts = make_mounts(commands, command, reports, error);
    g_autoptr(GPtrArray) sources =
        mounts ? command_sources_read(job, commands->parts, command->part, error) : NULL;
    if (!sources)
        return -1;
    g_auto(GStrv) argv = make_argv(command);
    g_auto(GStrv) environment = make_environment(commands);
    g_autoptr(GString) output = g_string_new(NULL);
    const struct program program = {
        .argv = (const char *const *)argv,
        .environment = (const char *const *)environment,
        .directory = WORK,
        .mounts = mounts_first(mounts),
        .mount_count = mounts->len,
        .limits = {.wall_ms = build_limit_ms(job, command->part),
                   .memory_bytes = (int64_t)MEMORY_LIMIT_MIB << 20},
        .budget = job->device ? &job->device_time : NULL,
        .toolkit = job->toolkit,
        .device = job->device,
        .is_bash_script = true,
        .output = output,
    };
    struct program_end end;
    if (job_run(job, program, &end, error) < 0)
        return -1;
    command_sources_add_written(job, commands->parts, command->part, sources);

    g_autofree char *report = g_build_filename(reports, REPORT, NULL);
    g_autofree char *crash = g_build_filename(reports, CRASH_REPORT, NULL);
    /* A NUL that a program printed would hide the verdict line after it. */
    for (size_t i = 0; i < output->len; i++)
        output->str[i] = output->str[i] ?: ' ';
    const struct command_evidence evidence = {end, output->str, report, crash, sources};
    command_judge(job, command, &evidence, outcome);
    return 0;
}
