/* A command to run in a sandbox, its limits, and what it used. */
#ifndef SANDBOX_COMMAND_H
#define SANDBOX_COMMAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

#endif
