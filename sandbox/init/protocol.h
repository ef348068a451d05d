/*
 * What sandbox-init and its supervisor say to each other, over a packet socket.
 *
 * The supervisor sends an init_request. Init answers with one byte that carries a descriptor of
 * the sandbox's /proc, runs the command, and sends an init_report once every process is gone.
 * When the supervisor shuts the socket down, or dies, init kills them all.
 */
#ifndef SANDBOX_INIT_PROTOCOL_H
#define SANDBOX_INIT_PROTOCOL_H

#include <stdint.h>
#include <sys/resource.h>

enum {
    INIT_CONTROL_FD = 3,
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

#endif
