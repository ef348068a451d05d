/* Runs one program in a sandbox, with the mounts, environment and limits that all of them share. */
#ifndef WORKER_BACKEND_PROGRAM_H
#define WORKER_BACKEND_PROGRAM_H

#include <glib.h>

#include "sandbox/sandbox.h"
#include "worker/backend/toolkit.h"

/* Where every sandbox sees lib/npupool/libexec. */
#define PROGRAM_LIBEXEC "/opt/npupool"

/* A time limit that several programs share. */
struct time_budget {
    int64_t limit_ms;
    int64_t spent_us;
};

/* Members left zero take their defaults. */
struct program {
    const char *const *argv;
    const char *const *environment; /* Beside PATH, HOME, LANG and the toolkit's variables. */
    const char *directory;
    const struct sandbox_mount *mounts; /* Beside PROGRAM_LIBEXEC, the toolkit and the device. */
    size_t mount_count;
    struct sandbox_limits limits;
    struct time_budget *budget; /* It takes the place of the limit on wall time. */
    const struct toolkit *toolkit;
    struct device *device;
    bool is_bash_script; /* The shell that sets the toolkit up then runs it, and no other starts. */
    bool is_quiet;       /* Its output stays out of the log. */
    GString *output;     /* Gets a copy of the output. */
};

/* Whoever waits for a program. */
struct program_caller {
    struct sandbox_host *host;
    int cancel_fd;
    void (*on_log)(void *context, const char *bytes, size_t length);
    void *context;
};

struct program_end {
    struct sandbox_usage usage;
    struct sandbox_limits limits; /* As the learner knows them, with the whole of a budget. */
    struct message note;          /* What the device has to add, or empty. */
};

/* One holder's use of a chip, or of the CPU model in its place. */
struct device {
    bool is_exclusive; /* Nobody else can use it meanwhile, so its idle time counts too. */
    /* Is program_run, with what the device adds to a sandbox. */
    int (*run)(struct device *device, struct program program, const struct program_caller *caller,
               struct program_end *end, struct message *error);
    /* Lets go of it. Fails, with "CHIP: reason", if it has turned out to be sick. */
    int (*release)(struct device *device, struct message *error);
};

/* Fails only if the sandbox does. */
int program_run(struct program program, const struct program_caller *caller,
                struct program_end *end, struct message *error);
/* For a program that serves no job. Fails unless it exits with 0, with what it printed. */
int program_run_checked(struct program program, struct sandbox_host *host, struct message *error);

#endif
