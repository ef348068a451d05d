/* Gives a stage's command the sandbox that every stage shares: mounts, environment and limits. */
#include "worker/backend.h"
#include "worker/job.h"

#include "common/prefix.h"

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

/* Only the toolkit knows which variables it needs. */
static const char *const TOOLKIT_SHELL[] = {
    "/bin/bash", "-c", ("source " BACKEND_ROOT "/set_env.sh && exec \"$@\""), "bash", NULL};

struct listener {
    struct job *job;
    const struct job_command *command;
};

static void take_output(void *context, const char *bytes, size_t length)
{
    const struct listener *listener = context;
    if (!listener->command->quiet)
        job_log(listener->job, bytes, length);
    if (listener->command->output)
        g_string_append_len(listener->command->output, bytes, (gssize)length);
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

static GArray *list_mounts(const struct backend *backend, const struct job_command *command,
                           const char *libexec)
{
    GArray *mounts = g_array_new(false, false, sizeof(struct sandbox_mount));
    job_add_mount(mounts, libexec, JOB_LIBEXEC, SANDBOX_READ_ONLY);
    if (command->uses_toolkit)
        job_add_mount(mounts, backend->root, BACKEND_ROOT, SANDBOX_READ_ONLY);
    for (char **device = backend->devices; command->uses_device && *device; device++)
        job_add_mount(mounts, *device, *device, SANDBOX_DEVICE);
    return g_array_append_vals(mounts, command->mounts, command->mount_count);
}

int job_run(struct job *job, const struct job_command *command, struct sandbox_usage *usage,
            struct message *error)
{
    g_autofree char *libexec = prefix_path("lib/npupool/libexec");
    g_autoptr(GArray) mounts = list_mounts(job->backend, command, libexec);
    g_auto(GStrv) argv = concatenate(command->uses_toolkit ? TOOLKIT_SHELL : NULL, command->argv);
    g_auto(GStrv) environment = concatenate(BASE_ENVIRONMENT, command->environment);
    struct listener listener = {job, command};
    struct sandbox_command sandboxed = {
        .argv = (const char *const *)argv,
        .environment = (const char *const *)environment,
        .directory = command->directory ? command->directory : "/tmp",
        .mounts = &g_array_index(mounts, struct sandbox_mount, 0),
        .mount_count = mounts->len,
        .limits = job_limits(command),
        .cancel_fd = job->owner->cancel_fd,
        .on_output = take_output,
        .context = &listener,
    };
    if (sandbox_run(job->host, &sandboxed, usage, error) < 0)
        return -1;
    if (usage->end == SANDBOX_CANCELLED)
        return JOB_FAIL(job, VERDICT_CANCELLED, error, "The job was cancelled.", "任务已取消。");
    return 0;
}
