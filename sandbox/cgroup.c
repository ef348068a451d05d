#include "sandbox/cgroup.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sandbox/cgroup_files.h"
#include "sandbox/claim.h"

/* On v2 this process moves to a group of this name, beside those of its sandboxes. */
#define SUPERVISOR_GROUP "npupool-supervisor"

enum controller {
    MEMORY,
    PIDS,
    CPU,
    CONTROLLER_COUNT
};

G_STATIC_ASSERT((int)CONTROLLER_COUNT <= INIT_MOST_FDS);

/* The names that differ between the versions. */
struct dialect {
    int version;
    const char *members;
    const char *memory_limit;
    const char *swap_limit;
    const char *memory_peak;
    const char *memory_events;
    const char *cpu_usage;
    const char *cpu_usage_key;
    int cpu_units_per_us;
};

static const struct dialect V1 = {
    .version = 1,
    /* Moving one thread, unlike a process, does not wait for a lock on the whole system. */
    .members = "tasks",
    .memory_limit = "memory.limit_in_bytes",
    .swap_limit = "memory.memsw.limit_in_bytes",
    .memory_peak = "memory.max_usage_in_bytes",
    .memory_events = "memory.oom_control",
    .cpu_usage = "cpuacct.usage",
    .cpu_usage_key = "",
    .cpu_units_per_us = 1000,
};

static const struct dialect V2 = {
    .version = 2,
    .members = "cgroup.procs",
    .memory_limit = "memory.max",
    .swap_limit = "memory.swap.max",
    .memory_peak = "memory.peak",
    .memory_events = "memory.events",
    .cpu_usage = "cpu.stat",
    .cpu_usage_key = "usage_usec ",
    .cpu_units_per_us = 1,
};

struct cgroup_root {
    const struct dialect *dialect;
    /* One for each hierarchy: v2 has one for all controllers, and v1 one for each. */
    struct claim *claims[CONTROLLER_COUNT];
    int claim_count;
    int groups_made;
};

struct cgroup {
    const struct cgroup_root *root;
    char *folders[CONTROLLER_COUNT]; /* One in each of the root's claims. */
};

static int claim_below(struct cgroup_root *root, const char *folder)
{
    struct message ignored;
    struct claim *claim = folder ? claim_create(folder, cgroup_remove, &ignored) : NULL;
    if (!claim)
        return -1;
    root->claims[root->claim_count++] = claim;
    return 0;
}

static int claim_v1(struct cgroup_root *root)
{
    static const char *const NAMES[] = {[MEMORY] = "memory", [PIDS] = "pids", [CPU] = "cpuacct"};
    for (int controller = 0; controller < CONTROLLER_COUNT; controller++) {
        g_autofree char *folder = cgroup_own_folder(NAMES[controller]);
        if (claim_below(root, folder) < 0)
            return -1;
    }
    return 0;
}

static int enable_controllers(const char *folder)
{
    return cgroup_write(folder, "cgroup.subtree_control", "+memory +pids");
}

/* A v2 group that holds processes cannot pass controllers on, so this process steps down. */
static int take_over_v2_group(const char *folder)
{
    if (enable_controllers(folder) == 0)
        return 0;
    if (errno != EBUSY)
        return -1;
    g_autofree char *members = cgroup_read(folder, V2.members);
    g_autofree char *only_us = g_strdup_printf("%d\n", getpid());
    if (!g_str_equal(members, only_us))
        return -1;
    g_autofree char *leaf = g_build_filename(folder, SUPERVISOR_GROUP, NULL);
    if ((mkdir(leaf, 0755) < 0 && errno != EEXIST) || cgroup_write(leaf, V2.members, "0") < 0)
        return -1;
    return enable_controllers(folder);
}

static int claim_v2(struct cgroup_root *root)
{
    g_autofree char *own = cgroup_own_folder("");
    if (!own)
        return -1;
    bool stepped_down = g_str_has_suffix(own, "/" SUPERVISOR_GROUP);
    g_autofree char *folder = stepped_down ? g_path_get_dirname(own) : g_strdup(own);
    if (take_over_v2_group(folder) < 0 || claim_below(root, folder) < 0)
        return -1;
    return enable_controllers(root->claims[0]->path);
}

static struct cgroup_root *open_dialect(const struct dialect *dialect,
                                        int (*claim)(struct cgroup_root *root))
{
    struct cgroup_root *root = g_new0(struct cgroup_root, 1);
    root->dialect = dialect;
    if (claim(root) < 0)
        g_clear_pointer(&root, cgroup_root_close);
    return root;
}

struct cgroup_root *cgroup_root_open(void)
{
    struct cgroup_root *root = open_dialect(&V1, claim_v1);
    return root ? root : open_dialect(&V2, claim_v2);
}

void cgroup_root_close(struct cgroup_root *root)
{
    for (int i = 0; root && i < root->claim_count; i++)
        claim_destroy(root->claims[i]);
    g_free(root);
}

int cgroup_root_version(const struct cgroup_root *root)
{
    return root->dialect->version;
}

static const char *folder_of(const struct cgroup *group, enum controller controller)
{
    return group->folders[group->root->dialect == &V1 ? controller : 0];
}

static int write_number(const char *folder, const char *file, int64_t number)
{
    g_autofree char *text = g_strdup_printf("%" PRId64, number);
    return cgroup_write(folder, file, text);
}

static int set_limits(const struct cgroup *group, const struct sandbox_limits *limits)
{
    const struct dialect *dialect = group->root->dialect;
    const char *memory = folder_of(group, MEMORY);
    if (write_number(memory, dialect->memory_limit, limits->memory_bytes) < 0)
        return -1;
    /* v1 limits memory and swap together. The file is missing where swap is not accounted. */
    int64_t swap_limit = dialect == &V1 ? limits->memory_bytes : 0;
    if (write_number(memory, dialect->swap_limit, swap_limit) < 0 && errno != ENOENT)
        return -1;
    if (dialect == &V1 && write_number(memory, "memory.swappiness", 0) < 0)
        return -1;
    return write_number(folder_of(group, PIDS), "pids.max", limits->processes);
}

static int make_folders(struct cgroup *group, int number)
{
    for (int i = 0; i < group->root->claim_count; i++) {
        group->folders[i] = g_strdup_printf("%s/%u", group->root->claims[i]->path, number);
        if (mkdir(group->folders[i], 0755) < 0)
            return -1;
    }
    return 0;
}

struct cgroup *cgroup_create(struct cgroup_root *root, const struct sandbox_limits *limits,
                             struct message *error)
{
    struct cgroup *group = g_new0(struct cgroup, 1);
    group->root = root;
    if (make_folders(group, g_atomic_int_add(&root->groups_made, 1)) < 0 ||
        set_limits(group, limits) < 0) {
        message_set_errno(error, "cannot make the cgroup %s", group->folders[0]);
        g_clear_pointer(&group, cgroup_destroy);
    }
    return group;
}

void cgroup_destroy(struct cgroup *group)
{
    for (int i = 0; group && i < CONTROLLER_COUNT && group->folders[i]; i++) {
        rmdir(group->folders[i]);
        g_free(group->folders[i]);
    }
    g_free(group);
}

int cgroup_open_entrances(const struct cgroup *group, struct init_fds *entrances,
                          struct message *error)
{
    for (int i = 0; i < group->root->claim_count; i++) {
        int fd = cgroup_open_to_write(group->folders[i], group->root->dialect->members);
        if (fd < 0)
            return FAIL_ERRNO(error, "cannot open the cgroup %s", group->folders[i]);
        entrances->items[entrances->count++] = fd;
    }
    return 0;
}

struct sample cgroup_sample(const struct cgroup *group)
{
    const struct dialect *dialect = group->root->dialect;
    const char *memory = folder_of(group, MEMORY);
    int64_t cpu_units =
        cgroup_read_number(folder_of(group, CPU), dialect->cpu_usage, dialect->cpu_usage_key);
    return (struct sample){
        .cpu_us = cpu_units / dialect->cpu_units_per_us,
        .memory_bytes = cgroup_read_number(memory, dialect->memory_peak, ""),
        .out_of_memory = cgroup_read_number(memory, dialect->memory_events, "oom_kill ") > 0,
        .out_of_processes = cgroup_read_number(folder_of(group, PIDS), "pids.events", "max ") > 0,
    };
}
