/*
 * Measures a running sandbox against its limits of CPU time, memory, processes and disk.
 *
 * A cgroup, where there is one, enforces memory and processes exactly. Otherwise they are sampled
 * from the sandbox's /proc. Disk use is always sampled, since an ordinary user can set no quota.
 */
#ifndef SANDBOX_METER_H
#define SANDBOX_METER_H

#include "sandbox/cgroup.h"
#include "sandbox/command.h"
#include "sandbox/init/protocol.h"
#include "sandbox/sample.h"

struct meter {
    const struct sandbox_command *command;
    const struct cgroup *cgroup; /* NULL for none. */
    const char *temporary_folder;
    int proc_fd; /* -1 until init has sent it. */
    int64_t disk_bytes_before;
    int64_t next_sample_us;
    int64_t next_disk_check_us;
    int64_t cpu_us_at_disk_check;
    bool out_of_disk;
    struct sample most; /* The highest values seen. */
};

/* Notes what the writable mounts already hold, and returns the rlimits that back the meter up. */
struct init_request meter_start(struct meter *meter);
void meter_sample(struct meter *meter);
/* Takes the last sample, once every process is gone. */
void meter_finish(struct meter *meter, const struct init_report *report);
/* Returns the limit that was passed, or SANDBOX_EXITED if none was. */
enum sandbox_end meter_passed_limit(const struct meter *meter);

#endif
