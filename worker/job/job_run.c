/* Gives a stage's command the sandbox that every stage shares: mounts, environment and limits. */
#include "worker/backend/backend.h"
#include "worker/job/job.h"

#include "common/prefix.h"
#include "worker/backend/npu/chip_lock.h"
#include "worker/backend/npu/chips.h"
#include "worker/backend/npu/driver.h"
#include "worker/backend/npu/plog.h"
#include "worker/job/ending.h"

#define MIB ((int64_t)1 << 20)

static const struct sandbox_limits DEFAULT_LIMITS = {
    .wall_ms = 120 * 1000,
    .memory_bytes = 2048 * MIB,
    .disk_bytes = 2048 * MIB,
    .output_bytes = 8 * MIB,
    .processes = 256,
};

/* Diagnostics are parsed, so programs must speak English. */
static const char *const BASE_ENVIRONMENT[] = {"LANG=C.UTF-8", NULL};

/* Only the toolkit knows which variables it needs. Not every release adds the driver's folders. */
#define SET_UP_TOOLKIT                                                                             \
    "if [ -d " DRIVER_FOLDER " ]; then export LD_LIBRARY_PATH=" DRIVER_LIBRARY_PATH "; fi; "       \
    "set_up() { source \"$0\"; }; set_up && "
static const char START_PROGRAM[] = SET_UP_TOOLKIT "exec \"$@\"";
static const char START_SCRIPT[] = SET_UP_TOOLKIT "BASH_ARGV0=$1 && shift && source \"$0\"";

/* Where a command runs, and who hears it. */
struct setting {
    struct sandbox_host *host;
    const struct toolkit *toolkit;
    struct chip_lease *chip; /* NULL unless the command runs on a card. */
    struct job *job;         /* NULL for an errand. */
    const struct job_command *command;
};

static void take_output(void *context, const char *bytes, size_t length)
{
    const struct setting *setting = context;
    if (setting->job && !setting->command->quiet)
        job_log(setting->job, bytes, length);
    if (setting->command->output)
        g_string_append_len(setting->command->output, bytes, (gssize)length);
}

static int64_t or_default(int64_t value, int64_t fallback)
{
    return value ? value : fallback;
}

struct sandbox_limits job_limits(const struct job_command *command)
{
    struct sandbox_limits asked = command->limits;
    int64_t wall_ms = or_default(asked.wall_ms, DEFAULT_LIMITS.wall_ms);
    return (struct sandbox_limits){
        .wall_ms = wall_ms,
        .cpu_ms = or_default(asked.cpu_ms, wall_ms * g_get_num_processors()),
        .memory_bytes = or_default(asked.memory_bytes, DEFAULT_LIMITS.memory_bytes),
        .disk_bytes = or_default(asked.disk_bytes, DEFAULT_LIMITS.disk_bytes),
        .output_bytes = or_default(asked.output_bytes, DEFAULT_LIMITS.output_bytes),
        .processes = (int)or_default(asked.processes, DEFAULT_LIMITS.processes),
    };
}

static GStrv concatenate(const char *const *first, const char *const *second)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; first && *first; first++)
        g_strv_builder_add(builder, *first);
    for (; second && *second; second++)
        g_strv_builder_add(builder, *second);
    return g_strv_builder_end(builder);
}

void job_add_mount(GArray *mounts, const char *source, const char *target,
                   enum sandbox_access access)
{
    struct sandbox_mount mount = {source, target, access};
    g_array_append_val(mounts, mount);
}

static GArray *list_mounts(const struct setting *setting, const char *libexec)
{
    const struct job_command *command = setting->command;
    GArray *mounts = g_array_new(false, false, sizeof(struct sandbox_mount));
    job_add_mount(mounts, libexec, JOB_LIBEXEC, SANDBOX_READ_ONLY);
    if (command->uses_toolkit)
        g_array_append_vals(mounts, setting->toolkit->mounts->data, setting->toolkit->mounts->len);
    if (setting->chip)
        g_array_append_vals(mounts, setting->chip->mounts->data, setting->chip->mounts->len);
    return g_array_append_vals(mounts, command->mounts, command->mount_count);
}

static int run_sandboxed(struct setting *setting, struct sandbox_usage *usage,
                         struct message *error)
{
    const struct job_command *command = setting->command;
    g_autofree char *libexec = prefix_path("lib/npupool/libexec");
    g_autoptr(GArray) mounts = list_mounts(setting, libexec);
    const char *const shell[] = {"/bin/bash", "-c",
                                 command->is_bash_script ? START_SCRIPT : START_PROGRAM,
                                 command->uses_toolkit ? setting->toolkit->script : NULL, NULL};
    g_auto(GStrv) argv = concatenate(command->uses_toolkit ? shell : NULL, command->argv);
    g_auto(GStrv) environment = concatenate(BASE_ENVIRONMENT, command->environment);
    struct sandbox_command sandboxed = {
        .argv = (const char *const *)argv,
        .environment = (const char *const *)environment,
        .directory = command->directory ? command->directory : "/tmp",
        .mounts = &g_array_index(mounts, struct sandbox_mount, 0),
        .mount_count = mounts->len,
        .limits = job_limits(command),
        .cancel_fd = setting->job ? setting->job->owner->cancel_fd : -1,
        .on_output = take_output,
        .context = setting,
    };
    if (!setting->chip)
        return sandbox_run(setting->host, &sandboxed, usage, error);
    chip_lock_begin_use(setting->chip->lock_fd);
    int status = sandbox_run(setting->host, &sandboxed, usage, error);
    chip_lock_end_use(setting->chip->lock_fd);
    setting->chip->is_suspect |= status < 0 || !ending_is_success(usage);
    return status;
}

/* Gives the runtime a folder for its log, and passes that on unless the command is quiet. */
static int run_on_chip(struct job *job, const struct job_command *asked,
                       struct sandbox_usage *usage, struct message *error)
{
    g_autofree char *folder = g_strdup_printf("plog/%d", job->plog_count++);
    if (scratch_make_folder(job->scratch, folder, error) < 0)
        return -1;
    g_autoptr(GArray) mounts = g_array_new(false, false, sizeof(struct sandbox_mount));
    job_add_mount(mounts, scratch_path(job->scratch, folder), PLOG_FOLDER, SANDBOX_WRITABLE);
    g_array_append_vals(mounts, asked->mounts, asked->mount_count);
    g_auto(GStrv) environment = concatenate(
        (const char *const[]){("ASCEND_PROCESS_LOG_PATH=" PLOG_FOLDER), NULL}, asked->environment);
    g_autoptr(GString) output = g_string_new(NULL);

    struct job_command command = *asked;
    command.mounts = &g_array_index(mounts, struct sandbox_mount, 0);
    command.mount_count = mounts->len;
    command.environment = (const char *const *)environment;
    command.output = asked->output ? asked->output : output;
    struct setting setting = {job->host, job->toolkit, job->chip, job, &command};
    if (run_sandboxed(&setting, usage, error) < 0)
        return -1;
    if (!command.quiet)
        plog_report(job, folder, command.output->str);
    return 0;
}

int job_run(struct job *job, const struct job_command *command, struct sandbox_usage *usage,
            struct message *error)
{
    struct setting setting = {job->host, job->toolkit, NULL, job, command};
    int status = command->uses_device && job->chip ? run_on_chip(job, command, usage, error)
                                                   : run_sandboxed(&setting, usage, error);
    if (status == 0 && usage->end == SANDBOX_CANCELLED)
        return job_fail_as_cancelled(job, error);
    if (status == 0 && !ending_is_success(usage) && !ending_is_limit(usage) &&
        !scratch_disk_has_room())
        return FAIL(error, "the worker's disk is full", "worker 的磁盘已满");
    return status;
}

int job_run_errand(struct sandbox_host *host, const struct toolkit *toolkit,
                   struct chip_lease *chip, const struct job_command *asked, struct message *error)
{
    g_autoptr(GString) output = g_string_new(NULL);
    struct job_command command = *asked;
    command.output = asked->output ? asked->output : output;
    struct sandbox_usage usage;
    if (run_sandboxed(&(struct setting){host, toolkit, chip, NULL, &command}, &usage, error) < 0)
        return -1;
    if (ending_is_success(&usage))
        return 0;
    return FAIL_INTERNAL(error, "%s%s", ending_is_limit(&usage) ? "It passed a limit. " : "",
                         g_strstrip(command.output->str));
}
