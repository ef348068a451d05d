/*
 * Supervises one sandbox from the calling thread.
 *
 * The thread starts bubblewrap, which starts sandbox-init, which starts the command. The thread
 * then passes output on and samples the meter. To stop the command it shuts the control socket
 * down, and init kills every process. The same happens if this process dies.
 *
 * Only the command joins the cgroup. So the thread can make the group while bubblewrap builds the
 * namespaces, and remove it while the kernel takes them down.
 */
#include "sandbox/sandbox.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "common/cleanup.h"
#include "sandbox/census.h"
#include "sandbox/cgroup.h"
#include "sandbox/host.h"
#include "sandbox/launch.h"
#include "sandbox/meter.h"
#include "sandbox/scratch.h"

enum {
    /* How long processes get to go once they are killed. */
    STOP_GRACE_US = 10 * G_USEC_PER_SEC,
    OUTPUT_CHUNK_BYTES = 65536,
};

struct run {
    const struct sandbox_command *command;
    struct scratch *temporary;
    struct cgroup *cgroup;
    struct meter meter;
    pid_t bubblewrap; /* -1 unless it has yet to be waited for. */
    int output_fd;
    int control_fd;
    int complaints_fd;
    int64_t start_us;
    int64_t output_bytes;
    enum sandbox_end stop_reason; /* SANDBOX_EXITED until the command is stopped. */
    int64_t stop_us;
    bool reported;
    struct init_report report;
};

static void wait_for_bubblewrap(struct run *run)
{
    if (run->bubblewrap >= 0)
        TEMP_FAILURE_RETRY(waitpid(run->bubblewrap, NULL, 0));
    run->bubblewrap = -1;
}

static void run_clear(struct run *run)
{
    fd_clear(&run->output_fd);
    fd_clear(&run->control_fd);
    fd_clear(&run->complaints_fd);
    fd_clear(&run->meter.proc_fd);
    cgroup_destroy(run->cgroup);
    scratch_destroy(run->temporary);
    wait_for_bubblewrap(run);
}

static int prepare(struct run *run, struct sandbox_host *host, struct message *error)
{
    run->temporary = scratch_create(host, error);
    if (!run->temporary)
        return -1;
    run->meter.command = run->command;
    run->meter.temporary_folder = scratch_path(run->temporary, "");
    run->complaints_fd = memfd_create("complaints", MFD_CLOEXEC);
    return run->complaints_fd < 0 ? FAIL_ERRNO(error, "memfd_create") : 0;
}

static int start(struct run *run, const struct sandbox_host *host, struct message *error)
{
    int output[2] = {-1, -1};
    int control[2] = {-1, -1};
    bool connected = pipe2(output, O_CLOEXEC) == 0 &&
                     socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, control) == 0;
    run->output_fd = output[0];
    run->control_fd = control[0];
    cleanup_fd int command_output_fd = output[1];
    cleanup_fd int init_control_fd = control[1];

    /* The pipe is handed over so that the command can open /dev/stdout. */
    if (!connected || host_hand_over(host, command_output_fd) < 0 ||
        fcntl(run->output_fd, F_SETFL, O_NONBLOCK) < 0)
        return FAIL_ERRNO(error, "cannot connect to a sandbox");

    const struct launch launch = {
        .host = host,
        .command = run->command,
        .temporary_folder = run->meter.temporary_folder,
        .output_fd = command_output_fd,
        .complaints_fd = run->complaints_fd,
        .control_fd = init_control_fd,
    };
    run->bubblewrap = launch_start(&launch, error);
    return run->bubblewrap < 0 ? -1 : 0;
}

/* Init waits for this. If it is not there to hear it, the complaints will say why. */
static int send_request(struct run *run, const struct sandbox_host *host, struct message *error)
{
    __attribute__((cleanup(protocol_close_fds))) struct init_fds entrances = {0};
    if (host->cgroups) {
        run->meter.cgroup = run->cgroup =
            cgroup_create(host->cgroups, &run->command->limits, error);
        if (!run->cgroup || cgroup_open_entrances(run->cgroup, &entrances, error) < 0)
            return -1;
    }
    struct init_request request = meter_start(&run->meter);
    if (run->command->environment)
        request.environment_count = g_strv_length((char **)run->command->environment);
    run->start_us = g_get_monotonic_time();
    if (protocol_send(run->control_fd, &request, sizeof request, &entrances) < 0 && errno != EPIPE)
        return FAIL_ERRNO(error, "cannot talk to a sandbox");
    return 0;
}

static bool is_stopped(const struct run *run)
{
    return run->stop_reason != SANDBOX_EXITED;
}

/* The first reason stands. */
static void stop(struct run *run, enum sandbox_end reason)
{
    if (is_stopped(run) || reason == SANDBOX_EXITED)
        return;
    run->stop_reason = reason;
    run->stop_us = g_get_monotonic_time();
    shutdown(run->control_fd, SHUT_WR);
}

/* Returns whether there was any. */
static bool pass_output_on(struct run *run)
{
    char chunk[OUTPUT_CHUNK_BYTES];
    ssize_t length = read(run->output_fd, chunk, sizeof chunk);
    if (length == 0)
        fd_clear(&run->output_fd);
    if (length <= 0)
        return false;
    const struct sandbox_command *command = run->command;
    int64_t allowed = MIN(length, command->limits.output_bytes - run->output_bytes);
    run->output_bytes += allowed;
    if (allowed > 0 && command->on_output)
        command->on_output(command->context, chunk, allowed);
    if (allowed < length)
        stop(run, SANDBOX_OUTPUT_LIMIT);
    return true;
}

/* Returns whether init has more to say. */
static bool hear_init(struct run *run)
{
    struct init_fds fds;
    ssize_t length = protocol_receive(run->control_fd, &run->report, sizeof run->report, &fds);
    if (fds.count > 0)
        run->meter.proc_fd = fds.items[0];
    run->reported = length == sizeof run->report;
    return fds.count > 0;
}

static int64_t deadline_us(const struct run *run)
{
    return run->start_us + run->command->limits.wall_ms * 1000;
}

static int64_t next_check_us(const struct run *run)
{
    return is_stopped(run) ? run->stop_us + STOP_GRACE_US
                           : MIN(run->meter.next_sample_us, deadline_us(run));
}

static void check_limits(struct run *run)
{
    meter_sample(&run->meter);
    stop(run, meter_passed_limit(&run->meter));
    if (g_get_monotonic_time() >= deadline_us(run))
        stop(run, SANDBOX_WALL_TIME_LIMIT);
}

static void supervise(struct run *run)
{
    enum {
        OUTPUT,
        CONTROL,
        CANCEL,
        EVENT_COUNT
    };
    while (!is_stopped(run) || g_get_monotonic_time() - run->stop_us < STOP_GRACE_US) {
        struct pollfd events[EVENT_COUNT] = {
            [OUTPUT] = {run->output_fd, POLLIN, 0},
            [CONTROL] = {run->control_fd, POLLIN, 0},
            [CANCEL] = {is_stopped(run) ? -1 : run->command->cancel_fd, POLLIN, 0},
        };
        int64_t rest_us = next_check_us(run) - g_get_monotonic_time();
        poll(events, EVENT_COUNT, (int)MAX(rest_us / 1000 + 1, 0));
        if (events[CANCEL].revents)
            stop(run, SANDBOX_CANCELLED);
        if (events[OUTPUT].revents)
            pass_output_on(run);
        if (events[CONTROL].revents && !hear_init(run))
            return;
        if (!is_stopped(run) && g_get_monotonic_time() >= next_check_us(run))
            check_limits(run);
    }
}

/* Without init's report, processes may be left. They die with bubblewrap, a moment after it. */
static int kill_all(struct run *run, struct message *error)
{
    kill(run->bubblewrap, SIGKILL);
    wait_for_bubblewrap(run);
    int64_t give_up_us = g_get_monotonic_time() + STOP_GRACE_US;
    while (census_take(run->meter.proc_fd).living_processes > 0) {
        if (g_get_monotonic_time() > give_up_us)
            return FAIL_INTERNAL(error, "a sandbox's processes are stuck in the kernel");
        g_usleep(1000);
    }
    return 0;
}

static int fail_with_complaints(const struct run *run, struct message *error)
{
    char text[MESSAGE_CAPACITY / 2] = "";
    if (pread(run->complaints_fd, text, sizeof text - 1, 0) <= 0)
        return FAIL_INTERNAL(error, "the sandbox was killed from outside");
    return FAIL_INTERNAL(error, "%s", g_strstrip(text));
}

static int conclude(struct run *run, struct sandbox_usage *usage, struct message *error)
{
    int64_t wall_us = g_get_monotonic_time() - run->start_us;
    while (pass_output_on(run))
        continue;
    meter_finish(&run->meter, &run->report);
    stop(run, meter_passed_limit(&run->meter));
    if (!run->reported && !is_stopped(run))
        return fail_with_complaints(run, error);

    int status = run->reported ? run->report.wait_status : W_EXITCODE(0, SIGKILL);
    *usage = (struct sandbox_usage){
        .end = !is_stopped(run) && WIFSIGNALED(status) ? SANDBOX_SIGNALLED : run->stop_reason,
        .exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
        .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
        .wall_us = wall_us,
        .cpu_us = run->meter.most.cpu_us,
        .peak_memory_bytes = run->meter.most.memory_bytes,
    };
    return 0;
}

int sandbox_run(struct sandbox_host *host, const struct sandbox_command *command,
                struct sandbox_usage *usage, struct message *error)
{
    __attribute__((cleanup(run_clear))) struct run run = {
        .command = command,
        .meter.proc_fd = -1,
        .bubblewrap = -1,
        .output_fd = -1,
        .control_fd = -1,
        .complaints_fd = -1,
        .stop_reason = SANDBOX_EXITED,
    };
    if (prepare(&run, host, error) < 0 || start(&run, host, error) < 0 ||
        send_request(&run, host, error) < 0)
        return -1;
    supervise(&run);
    if (!run.reported && kill_all(&run, error) < 0)
        return -1;
    return conclude(&run, usage, error);
}
