#include "sandbox/meter.h"

#include <signal.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include "sandbox/census.h"
#include "sandbox/tree.h"

enum {
    /* A cgroup keeps the limits on memory and processes itself, so samples can be fewer. */
    CENSUS_INTERVAL_US = 10000,
    BUSY_CGROUP_INTERVAL_US = 25000,
    IDLE_CGROUP_INTERVAL_US = 100000,
    DISK_CHECK_INTERVAL_US = 50000,
    /* A large tree is walked less often, to take no more than about a fifth of a core. */
    DISK_CHECK_REST_FACTOR = 4,
};

static int64_t folder_bytes(const struct meter *meter)
{
    int64_t bytes = tree_bytes(meter->temporary_folder);
    for (size_t i = 0; i < meter->command->mount_count; i++) {
        const struct sandbox_mount *mount = &meter->command->mounts[i];
        if (mount->access == SANDBOX_WRITABLE)
            bytes += tree_bytes(mount->source);
    }
    return bytes;
}

/* Before Linux 5.14, RLIMIT_NPROC also counts the user's processes outside the sandbox. */
static bool kernel_counts_processes_by_namespace(void)
{
    struct utsname system;
    return uname(&system) == 0 && strverscmp(system.release, "5.14") >= 0;
}

struct init_request meter_start(struct meter *meter)
{
    const struct sandbox_limits *limits = &meter->command->limits;
    meter->disk_bytes_before = folder_bytes(meter);
    meter->next_disk_check_us = g_get_monotonic_time() + DISK_CHECK_INTERVAL_US;
    meter->next_sample_us =
        g_get_monotonic_time() + (meter->cgroup ? BUSY_CGROUP_INTERVAL_US : CENSUS_INTERVAL_US);
    /*
     * Each lies past its limit, so that the meter sees the limit passed and can name it. Memory has
     * none: a refused allocation would look like any other crash.
     */
    bool limits_processes = !meter->cgroup && kernel_counts_processes_by_namespace();
    return (struct init_request){
        .cpu_seconds = limits->cpu_ms / 1000 + 2,
        .file_bytes = limits->disk_bytes + 1,
        .processes = limits_processes ? (rlim_t)limits->processes * 2 + 2 : RLIM_INFINITY,
    };
}

static void record(struct meter *meter, struct sample sample)
{
    meter->most.cpu_us = MAX(meter->most.cpu_us, sample.cpu_us);
    meter->most.memory_bytes = MAX(meter->most.memory_bytes, sample.memory_bytes);
    meter->most.out_of_memory |= sample.out_of_memory;
    meter->most.out_of_processes |= sample.out_of_processes;
}

static void record_without_cgroup(struct meter *meter, int64_t cpu_us, int64_t memory_bytes,
                                  int processes)
{
    const struct sandbox_limits *limits = &meter->command->limits;
    struct sample sample = {
        .cpu_us = cpu_us,
        .memory_bytes = memory_bytes,
        .out_of_memory = memory_bytes > limits->memory_bytes,
        .out_of_processes = processes > limits->processes,
    };
    record(meter, sample);
}

static void check_disk(struct meter *meter, int64_t unnamed_bytes)
{
    int64_t written = folder_bytes(meter) + unnamed_bytes - meter->disk_bytes_before;
    meter->out_of_disk |= written > meter->command->limits.disk_bytes;
}

static void sample_disk(struct meter *meter)
{
    int64_t start_us = g_get_monotonic_time();
    /* What has not run has written nothing. Only a cgroup's clock is fine enough to show that. */
    bool has_slept = meter->cgroup && meter->most.cpu_us == meter->cpu_us_at_disk_check;
    if (start_us < meter->next_disk_check_us || has_slept)
        return;
    meter->cpu_us_at_disk_check = meter->most.cpu_us;
    check_disk(meter, census_unnamed_file_bytes(meter->proc_fd));
    int64_t end_us = g_get_monotonic_time();
    meter->next_disk_check_us =
        end_us + MAX(DISK_CHECK_INTERVAL_US, (end_us - start_us) * DISK_CHECK_REST_FACTOR);
}

void meter_sample(struct meter *meter)
{
    int64_t interval_us = CENSUS_INTERVAL_US;
    if (meter->cgroup) {
        struct sample sample = cgroup_sample(meter->cgroup);
        bool has_run = sample.cpu_us > meter->most.cpu_us;
        interval_us = has_run ? BUSY_CGROUP_INTERVAL_US : IDLE_CGROUP_INTERVAL_US;
        record(meter, sample);
    } else {
        struct census census = census_take(meter->proc_fd);
        record_without_cgroup(meter, census.cpu_us, census.memory_bytes, census.threads - 1);
    }
    sample_disk(meter);
    meter->next_sample_us = g_get_monotonic_time() + interval_us;
}

void meter_finish(struct meter *meter, const struct init_report *report)
{
    if (meter->cgroup) {
        record(meter, cgroup_sample(meter->cgroup));
        /* cgroup v2 keeps no peak before Linux 5.19. */
        if (meter->most.memory_bytes == 0)
            meter->most.memory_bytes = report->largest_process_bytes;
    } else {
        record_without_cgroup(meter, report->cpu_us, report->largest_process_bytes,
                              report->processes_left);
    }
    check_disk(meter, 0);
    meter->out_of_disk |=
        WIFSIGNALED(report->wait_status) && WTERMSIG(report->wait_status) == SIGXFSZ;
}

enum sandbox_end meter_passed_limit(const struct meter *meter)
{
    if (meter->most.out_of_memory)
        return SANDBOX_MEMORY_LIMIT;
    if (meter->most.out_of_processes)
        return SANDBOX_PROCESS_LIMIT;
    if (meter->out_of_disk)
        return SANDBOX_DISK_LIMIT;
    if (meter->most.cpu_us > meter->command->limits.cpu_ms * 1000)
        return SANDBOX_CPU_TIME_LIMIT;
    return SANDBOX_EXITED;
}
