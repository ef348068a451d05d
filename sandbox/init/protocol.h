/*
 * What sandbox-init and its supervisor say to each other, over a packet socket.
 *
 * The supervisor sends an init_request, with a descriptor for each cgroup that the command joins.
 * Init answers with one byte that carries a descriptor of the sandbox's /proc, runs the command,
 * and sends an init_report once every process is gone. When the supervisor shuts the socket down,
 * or dies, init kills them all.
 */
#ifndef SANDBOX_INIT_PROTOCOL_H
#define SANDBOX_INIT_PROTOCOL_H

#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

enum {
    INIT_CONTROL_FD = 3,
    INIT_MOST_FDS = 3,
};

struct init_fds {
    int items[INIT_MOST_FDS];
    int count;
};

struct init_request {
    rlim_t cpu_seconds;
    rlim_t file_bytes;
    rlim_t processes;
    int environment_count; /* So many of init's arguments are NAME=VALUE. The command follows. */
};

struct init_report {
    int wait_status;
    int processes_left; /* Those that had not been waited for when the command ended. */
    int64_t cpu_us;
    int64_t largest_process_bytes;
};

int protocol_send(int socket_fd, const void *bytes, size_t length, const struct init_fds *fds);
/* Returns the packet's length. Its descriptors close at exec. */
ssize_t protocol_receive(int socket_fd, void *bytes, size_t capacity, struct init_fds *fds);
void protocol_close_fds(struct init_fds *fds);

#endif
