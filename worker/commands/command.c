#include "worker/commands/command.h"

#include <string.h>

#include "common/repository/kinds.h"
#include "worker/backend/mounts.h"
#include "worker/commands/command_sources.h"
#include "worker/commands/workspace.h"
#include "worker/findings/crash.h"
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
    g_autofree char *recipe = g_strdup_printf(RECIPES "/%s.sh", command->part->recipe);
    g_autofree char *place = g_build_filename(WORK, command->part->path, NULL);
    g_strv_builder_add_many(argv, recipe, command->purpose == COMMAND_BUILD ? "build" : "test",
                            place, NULL);
    FOR_EACH (folder, command->part->needs)
        g_strv_builder_add(argv, folder);
    return g_strv_builder_end(argv);
}

static GStrv make_environment(const struct commands *commands)
{
    const struct job *job = commands->job;
    const char *top = commands->parts.count > 0 ? commands->parts.items[0]->checkout : NULL;
    g_autofree char *checkout = top ? g_canonicalize_filename(top, WORK) : NULL;
    const char *const variables[][2] = {
        {"NPUPOOL_CHECKOUT", checkout ?: ""},
        {"HOME", HOME},
        {"NPUPOOL_SOC", job->soc->name},
        {"NPUPOOL_BACKEND", backend_kind_name(job->backend->kind)},
        {"NPUPOOL_REPORT", REPORTS "/" REPORT},
        {CRASH_VARIABLE, REPORTS "/" CRASH_REPORT},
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
static int64_t vendors_number(const struct commands *commands, const struct part *part)
{
    /* Operator projects come first among the parts. */
    bool is_kept = part && part->package == 1 && commands->parts.items[0]->is_project &&
                   workspace_is_in_use(commands->job);
    return !part || is_kept ? 0 : part->package;
}

static GArray *make_mounts(const struct commands *commands, const struct command *command,
                           const char *reports, struct message *error)
{
    struct job *job = commands->job;
    g_autofree char *vendors =
        g_strdup_printf("vendors/%" G_GINT64_FORMAT, vendors_number(commands, command->part));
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
    /* Examples include their own operator's API as if it were built in. */
    mounts_add(mounts, TOOLKIT_LATEST "/opp/vendors/customize/op_api/include",
               LINKS "/include/aclnnop", SANDBOX_LINK);
    if (commands->python)
        mounts_add(mounts, commands->python, commands->python, SANDBOX_READ_ONLY);
    return g_steal_pointer(&mounts);
}

static int64_t build_limit_ms(const struct job *job, const struct part *part)
{
    const struct repository_kind *kind = part ? repository_kind_find(part->repository) : NULL;
    return kind && job->toolkit->builds_dependencies ? kind->card_build_limit_s * 1000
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
