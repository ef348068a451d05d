/* Starts bubblewrap, as an unprivileged user, with sandbox-init inside it. */
#ifndef SANDBOX_LAUNCH_H
#define SANDBOX_LAUNCH_H

#include <sys/types.h>

#include "common/message.h"
#include "sandbox/command.h"
#include "sandbox/host.h"

struct launch {
    const struct sandbox_host *host;
    const struct sandbox_command *command;
    const char *temporary_folder; /* Becomes /tmp and /dev/shm. */
    int output_fd;
    int complaints_fd; /* Gets what bubblewrap and init say when they fail. */
    int control_fd;    /* Init's end of the socket. */
};

/* Returns bubblewrap's process id. It dies with the calling thread. */
pid_t launch_start(const struct launch *launch, struct message *error);

#endif
