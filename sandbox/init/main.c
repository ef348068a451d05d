/*
 * sandbox-init is process 1 of every sandbox. bubblewrap starts it and waits for it.
 *
 * It exists because bubblewrap's own init reports a signal as an exit code, reports no resource
 * use, and cannot set rlimits inside the user namespace. The command can neither signal it nor
 * read its descriptors, so its report can be trusted. It is linked statically, to start fast.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/init/protocol.h"

enum {
    EXIT_CANNOT_RUN = 127,
    OPEN_FILE_LIMIT = 1024,
};

static void send_proc_folder(void)
{
    int proc_fd = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (protocol_send(INIT_CONTROL_FD, "", 1, &(struct init_fds){{proc_fd}, 1}) < 0)
        err(EXIT_FAILURE, "cannot send /proc to the supervisor");
    close(proc_fd);
}

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) < 0)
        err(EXIT_CANNOT_RUN, "getrlimit");
    if (value < limit.rlim_max)
        limit.rlim_max = value;
    limit.rlim_cur = limit.rlim_max;
    if (setrlimit(resource, &limit) < 0)
        err(EXIT_CANNOT_RUN, "setrlimit");
}

/* When memory runs out, the kernel should kill the command and not init or the worker. */
static void volunteer_for_oom_killer(void)
{
    static const char HIGHEST_SCORE[] = "1000";
    int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (fd < 0 || write(fd, HIGHEST_SCORE, strlen(HIGHEST_SCORE)) < 0)
        err(EXIT_CANNOT_RUN, "oom_score_adj");
}

static void reset_signals(void)
{
    /* Not through the C library, which refuses the two that its posix_spawn leaves ignored. */
    static const struct sigaction DEFAULT_ACTION;
    for (int number = 1; number < NSIG; number++)
        syscall(SYS_rt_sigaction, number, &DEFAULT_ACTION, NULL, (NSIG - 1) / CHAR_BIT);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* A failure here is the host's, so init must not report it as the command's. */
static void join_cgroups(const struct init_fds *cgroups, int failure_fd)
{
    for (int i = 0; i < cgroups->count; i++) {
        if (write(cgroups->items[i], "0", 1) < 0) {
            warn("cannot join the cgroup");
            _exit(eventfd_write(failure_fd, 1) < 0 ? EXIT_CANNOT_RUN : EXIT_FAILURE);
        }
    }
}

static _Noreturn void become_command(const struct init_request *request, char **arguments)
{
    dup2(STDOUT_FILENO, STDERR_FILENO);
    close(INIT_CONTROL_FD);
    prctl(PR_SET_DUMPABLE, 1);
    volunteer_for_oom_killer();
    reset_signals();
    umask(022);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_NOFILE, OPEN_FILE_LIMIT);
    lower_limit(RLIMIT_CPU, request->cpu_seconds);
    lower_limit(RLIMIT_FSIZE, request->file_bytes);
    lower_limit(RLIMIT_NPROC, request->processes);

    /* The environment is set only now, so that its LD_* variables never apply to init. */
    for (int i = 0; i < request->environment_count; i++)
        putenv(*arguments++);
    execvp(arguments[0], arguments);
    err(EXIT_CANNOT_RUN, "cannot run %s", arguments[0]);
}

static int watch_children(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    int fd = signalfd(-1, &signals, SFD_CLOEXEC);
    if (fd < 0)
        err(EXIT_FAILURE, "signalfd");
    return fd;
}

/* Returns the command's wait status. Orphans are reaped on the way. */
static int wait_for_command(pid_t command, int children_fd)
{
    struct pollfd events[] = {{children_fd, POLLIN, 0}, {INIT_CONTROL_FD, POLLIN, 0}};
    for (;;) {
        struct signalfd_siginfo ignored;
        if (poll(events, 2, -1) < 0 && errno != EINTR)
            err(EXIT_FAILURE, "poll");
        if (events[1].revents)
            return W_EXITCODE(0, SIGKILL);
        if (events[0].revents && read(children_fd, &ignored, sizeof ignored) < 0)
            err(EXIT_FAILURE, "read");
        int status;
        for (pid_t ended = waitpid(-1, &status, WNOHANG); ended > 0;
             ended = waitpid(-1, &status, WNOHANG)) {
            if (ended == command)
                return status;
        }
    }
}

/* Returns how many processes there were. */
static int kill_all(void)
{
    int count = 0;
    kill(-1, SIGKILL);
    while (waitpid(-1, NULL, __WALL) > 0)
        count++;
    return count;
}

static int64_t microseconds(struct timeval time)
{
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

int main(int argc, char **argv)
{
    if (getpid() != 1)
        errx(EXIT_FAILURE, "this program runs only as process 1 of a sandbox");
    struct init_request request;
    struct init_fds cgroups;
    if (prctl(PR_SET_DUMPABLE, 0) < 0 ||
        protocol_receive(INIT_CONTROL_FD, &request, sizeof request, &cgroups) != sizeof request)
        err(EXIT_FAILURE, "cannot read the request");
    if (request.environment_count + 1 >= argc)
        errx(EXIT_FAILURE, "no command");
    send_proc_folder();

    int children_fd = watch_children();
    int failure_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    pid_t command = failure_fd < 0 ? -1 : fork();
    if (command < 0)
        err(EXIT_FAILURE, "fork");
    if (command == 0) {
        join_cgroups(&cgroups, failure_fd);
        become_command(&request, argv + 1);
    }
    protocol_close_fds(&cgroups);

    struct init_report report = {.wait_status = wait_for_command(command, children_fd)};
    report.processes_left = kill_all();
    if (eventfd_read(failure_fd, &(eventfd_t){0}) == 0)
        return EXIT_FAILURE;
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    report.cpu_us = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    report.largest_process_bytes = (int64_t)usage.ru_maxrss * 1024;
    return send(INIT_CONTROL_FD, &report, sizeof report, MSG_NOSIGNAL) < 0;
}
