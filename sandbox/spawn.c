#include "sandbox/spawn.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHILD_STACK_BYTES = 64 << 10,
};

/* The descriptors first move out of the way, since one may lie where another belongs. */
static int arrange_fds(const struct spawn *spawn)
{
    int first_spare = spawn->fd_count;
    for (int i = 0; i < spawn->fd_count; i++)
        first_spare = MAX(first_spare, spawn->fds[i] + 1);
    for (int i = 0; i < spawn->fd_count; i++)
        if (dup2(spawn->fds[i], first_spare + i) < 0)
            return -1;
    for (int i = 0; i < spawn->fd_count; i++)
        if (dup2(first_spare + i, i) < 0)
            return -1;
    closefrom(spawn->fd_count);
    return 0;
}

static int give_up(int fd, const char *complaint)
{
    return write(fd, complaint, strlen(complaint)) < 0 ? 2 : EXIT_FAILURE;
}

static int run_child(void *context)
{
    const struct spawn *spawn = context;
    /* Ctrl-C in the worker's terminal is for the worker, which then cancels. */
    setsid();
    if (chdir("/") < 0 || arrange_fds(spawn) < 0)
        return give_up(spawn->fds[STDERR_FILENO], "too many files are open");
    const char *complaint = spawn->prepare(spawn->context);
    if (complaint)
        return give_up(STDERR_FILENO, complaint);
    execve(spawn->argv[0], (char *const *)spawn->argv, (char *const *)spawn->environment);
    const char *cause = strerrordesc_np(errno);
    give_up(STDERR_FILENO, spawn->argv[0]);
    give_up(STDERR_FILENO, ": ");
    return give_up(STDERR_FILENO, cause);
}

pid_t spawn_start(const struct spawn *spawn, struct message *error)
{
    /* This thread sleeps until the child has left our memory, in which no handler may run. */
    _Alignas(max_align_t) char stack[CHILD_STACK_BYTES];
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t pid =
        clone(run_child, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, (void *)spawn);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return pid < 0 ? FAIL_ERRNO(error, "cannot start %s", spawn->argv[0]) : pid;
}
