/*
 * Runs one command under limits and reports what it used. It knows nothing of jobs.
 *
 * The command sees a read-only system, the given mounts and environment, a private /tmp and no
 * network. When sandbox_run returns, every process that it started is gone. Several threads may
 * run sandboxes of one host at once.
 */
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/message.h"

/* What this machine offers: bubblewrap, the unprivileged user, the cgroups. */
struct sandbox_host;

/* Fails, saying how to fix the host, when no sandbox can be made. */
struct sandbox_host *sandbox_host_open(struct message *error);
void sandbox_host_close(struct sandbox_host *host);
/* Keeps a file or folder from commands even if it lies among the system's. Call it before any run.
 */
void sandbox_host_hide(struct sandbox_host *host, const char *path);
/* 1 or 2, or 0 where no cgroup is delegated and rlimits and sampling keep the limits. */
int sandbox_host_cgroup_version(const struct sandbox_host *host);

enum sandbox_access {
    SANDBOX_READ_ONLY,
    SANDBOX_WRITABLE, /* The source lies in a scratch folder. */
    SANDBOX_DEVICE,
    SANDBOX_LINK, /* The target is a link to the source, a path inside. Mounts may cover it. */
};

struct sandbox_mount {
    const char *source;
    const char *target;
    enum sandbox_access access;
};

struct sandbox_limits {
    int64_t wall_ms;
    int64_t cpu_ms;
    int64_t memory_bytes;
    int64_t disk_bytes; /* All that the command writes, in writable mounts and /tmp. */
    int64_t output_bytes;
    int processes; /* Threads count too. */
};

struct sandbox_command {
    const char *const *argv;
    const char *const *environment; /* NAME=VALUE, ending in NULL. PATH and HOME have defaults. */
    const char *directory;
    const struct sandbox_mount *mounts;
    size_t mount_count;
    struct sandbox_limits limits;
    int cancel_fd; /* The command is killed once this is readable. -1 for none. */
    /* Gets standard output and standard error, merged, as they come. */
    void (*on_output)(void *context, const char *bytes, size_t length);
    void *context;
};

enum sandbox_end {
    SANDBOX_EXITED,
    SANDBOX_SIGNALLED,
    SANDBOX_WALL_TIME_LIMIT,
    SANDBOX_CPU_TIME_LIMIT,
    SANDBOX_MEMORY_LIMIT,
    SANDBOX_PROCESS_LIMIT,
    SANDBOX_DISK_LIMIT,
    SANDBOX_OUTPUT_LIMIT,
    SANDBOX_CANCELLED,
};

struct sandbox_usage {
    enum sandbox_end end;
    int exit_code;
    int signal;
    int64_t wall_us;
    int64_t cpu_us;
    int64_t peak_memory_bytes;
};

/* Fails only when the sandbox itself does. How the command ended is in `usage`. */
int sandbox_run(struct sandbox_host *host, const struct sandbox_command *command,
                struct sandbox_usage *usage, struct message *error);

#endif
