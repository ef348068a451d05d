/* Starts a program without fork, which takes longer the more libraries and threads we have. */
#ifndef SANDBOX_SPAWN_H
#define SANDBOX_SPAWN_H

#include <sys/types.h>

#include "common/message.h"

struct spawn {
    const char *const *argv;
    const char *const *environment;
    const int *fds; /* They become descriptors 0, 1 and so on. The program gets no other. */
    int fd_count;
    /*
     * Runs in the child, and returns a complaint or NULL. The child shares this process's memory,
     * so it may only make system calls, and must change ids through syscall(), since the C library
     * would change those of our threads.
     */
    const char *(*prepare)(void *context);
    void *context;
};

/*
 * Returns the process id. The program has a session of its own, and every signal blocked. If it
 * cannot start, the child says why on descriptor 2 and exits.
 */
pid_t spawn_start(const struct spawn *spawn, struct message *error);

#endif
