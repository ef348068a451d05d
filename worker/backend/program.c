#include "worker/backend/program.h"

#include "common/prefix.h"
#include "worker/backend/ending.h"
#include "worker/backend/mounts.h"

#define MIB ((int64_t)1 << 20)

/* Only the toolkit knows which variables it needs. */
#define SET_UP_TOOLKIT "set_up() { source \"$0\"; }; set_up && "
static const char START_PROGRAM[] = SET_UP_TOOLKIT "exec \"$@\"";
static const char START_SCRIPT[] = SET_UP_TOOLKIT "BASH_ARGV0=$1 && shift && source \"$0\"";

struct listeners {
    const struct program *program;
    const struct program_caller *caller;
};

static void take_output(void *context, const char *bytes, size_t length)
{
    const struct listeners *listeners = context;
    if (!listeners->program->is_quiet)
        listeners->caller->on_log(listeners->caller->context, bytes, length);
    if (listeners->program->output)
        g_string_append_len(listeners->program->output, bytes, (gssize)length);
}

static struct sandbox_limits fill_in_limits(struct sandbox_limits asked, int64_t wall_ms)
{
    return (struct sandbox_limits){
        .wall_ms = wall_ms,
        .cpu_ms = asked.cpu_ms ?: wall_ms * g_get_num_processors(),
        .memory_bytes = asked.memory_bytes ?: 2048 * MIB,
        .disk_bytes = asked.disk_bytes ?: 2048 * MIB,
        .output_bytes = asked.output_bytes ?: 8 * MIB,
        .processes = asked.processes ?: 256,
    };
}

static GStrv make_argv(const struct program *program)
{
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    if (program->toolkit)
        g_strv_builder_add_many(argv, "/bin/bash", "-c",
                                program->is_bash_script ? START_SCRIPT : START_PROGRAM,
                                program->toolkit->script, NULL);
    g_strv_builder_addv(argv, (const char **)program->argv);
    return g_strv_builder_end(argv);
}

static GStrv make_environment(const struct program *program)
{
    g_autoptr(GStrvBuilder) environment = g_strv_builder_new();
    /* Diagnostics are parsed, so programs must speak English. */
    g_strv_builder_add_many(environment, "LANG=C.UTF-8",
                            program->toolkit ? program->toolkit->variable : NULL, NULL);
    if (program->environment)
        g_strv_builder_addv(environment, (const char **)program->environment);
    return g_strv_builder_end(environment);
}

static int run_in_sandbox(const struct program *program, const struct program_caller *caller,
                          int64_t wall_ms, struct sandbox_usage *usage, struct message *error)
{
    g_autofree char *libexec = prefix_path("lib/npupool/libexec");
    g_autoptr(GArray) mounts =
        mounts_new(&(struct sandbox_mount){libexec, PROGRAM_LIBEXEC, SANDBOX_READ_ONLY}, 1);
    if (program->toolkit)
        g_array_append_vals(mounts, program->toolkit->mounts->data, program->toolkit->mounts->len);
    g_array_append_vals(mounts, program->mounts, program->mount_count);
    g_auto(GStrv) argv = make_argv(program);
    g_auto(GStrv) environment = make_environment(program);
    const struct sandbox_command command = {
        .argv = (const char *const *)argv,
        .environment = (const char *const *)environment,
        .directory = program->directory,
        .mounts = mounts_first(mounts),
        .mount_count = mounts->len,
        .limits = fill_in_limits(program->limits, wall_ms),
        .cancel_fd = caller->cancel_fd,
        .on_output = take_output,
        .context = &(struct listeners){program, caller},
    };
    return sandbox_run(caller->host, &command, usage, error);
}

int program_run(struct program program, const struct program_caller *caller,
                struct program_end *end, struct message *error)
{
    struct time_budget own = {.limit_ms = program.limits.wall_ms ?: 120 * 1000};
    struct time_budget *budget = program.budget ?: &own;
    *end = (struct program_end){.usage.end = SANDBOX_WALL_TIME_LIMIT,
                                .limits = fill_in_limits(program.limits, budget->limit_ms)};
    int64_t left_ms = budget->limit_ms - budget->spent_us / 1000;
    if (left_ms <= 0)
        return 0;
    struct device *device = g_steal_pointer(&program.device);
    if (device)
        return device->run(device, program, caller, end, error);
    int status = run_in_sandbox(&program, caller, left_ms, &end->usage, error);
    budget->spent_us += end->usage.wall_us;
    return status;
}

int program_run_checked(struct program program, struct sandbox_host *host, struct message *error)
{
    g_autoptr(GString) output = g_string_new(NULL);
    program.output = program.output ?: output;
    program.is_quiet = true;
    struct program_end end;
    if (program_run(program, &(struct program_caller){host, .cancel_fd = -1}, &end, error) < 0)
        return -1;
    if (ending_is_success(&end.usage))
        return 0;
    return FAIL_INTERNAL(error, "%s%s", ending_is_limit(&end.usage) ? "It passed a limit. " : "",
                         g_strstrip(program.output->str));
}
