#include "sandbox/launch.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "common/cleanup.h"
#include "sandbox/claim.h"
#include "sandbox/host.h"
#include "sandbox/init/protocol.h"
#include "sandbox/spawn.h"
#include "sandbox/system.h"

#define INIT_PATH "/run/sandbox-init"
/* Where sources are gathered when bubblewrap could not reach them. Every host has this folder. */
#define STAGING_FOLDER "/tmp"

static const struct {
    const char *path;
    const char *text;
} GENERATED_FILES[] = {
    {"/etc/passwd", "job:x:1000:1000::/tmp:/bin/bash\n"},
    {"/etc/group", "job:x:1000:\n"},
    {"/etc/hosts", "127.0.0.1 localhost sandbox\n"},
};

static const char *const BIND_OPTIONS[] = {
    [SANDBOX_READ_ONLY] = "--ro-bind",
    [SANDBOX_WRITABLE] = "--bind",
    [SANDBOX_DEVICE] = "--dev-bind",
};

struct source {
    struct sandbox_mount mount;
    char *real_path;
    char *staged_path;
    bool is_folder;
    int fd; /* Used only by the child. */
};

/* All that the child needs, made beforehand since it may not allocate. */
struct plan {
    const struct launch *launch;
    GPtrArray *arguments;
    GArray *sources;
    GArray *device_groups;
    GArray *passed_fds; /* Each becomes the descriptor of its index. */
    bool stages_sources;
};

static void source_clear(void *element)
{
    struct source *source = element;
    g_free(source->real_path);
    g_free(source->staged_path);
}

static void plan_clear(struct plan *plan)
{
    g_ptr_array_unref(plan->arguments);
    g_array_unref(plan->sources);
    g_array_unref(plan->device_groups);
    g_array_unref(plan->passed_fds);
}

static void fd_element_clear(void *element)
{
    fd_clear(element);
}

static int add_source(struct plan *plan, struct sandbox_mount mount, struct message *error)
{
    const struct sandbox_host *host = plan->launch->host;
    g_autofree char *real_path = realpath(mount.source, NULL);
    struct stat status;
    if (!real_path || stat(real_path, &status) < 0)
        return FAIL_ERRNO(error, "cannot mount %s", mount.source);
    /* An earlier command may have left a link to any of the host's files. */
    g_autofree char *plain_path = g_canonicalize_filename(mount.source, NULL);
    if (g_str_has_prefix(plain_path, host->folder->path) && !g_str_equal(plain_path, real_path))
        return FAIL_INTERNAL(error, "cannot mount %s: its path holds a link", mount.target);

    if (mount.access == SANDBOX_DEVICE && status.st_gid != 0)
        g_array_append_val(plan->device_groups, status.st_gid);
    if (!host_can_reach(host, real_path))
        plan->stages_sources = true;
    struct source source = {
        .mount = mount,
        .real_path = g_steal_pointer(&real_path),
        .staged_path = g_strdup_printf(STAGING_FOLDER "/%u", plan->sources->len),
        .is_folder = S_ISDIR(status.st_mode),
    };
    g_array_append_val(plan->sources, source);
    return 0;
}

static void bind_sources(struct plan *plan, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const struct source *source = &g_array_index(plan->sources, struct source, i);
        OPTIONS_ADD(plan->arguments, BIND_OPTIONS[source->mount.access],
                    plan->stages_sources ? source->staged_path : source->real_path,
                    source->mount.target);
    }
}

static int add_mounts(struct plan *plan, struct message *error)
{
    const struct launch *launch = plan->launch;
    const struct sandbox_mount own_mounts[] = {
        {launch->host->init_program, INIT_PATH, SANDBOX_READ_ONLY},
        {launch->temporary_folder, "/tmp", SANDBOX_WRITABLE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(own_mounts); i++) {
        if (add_source(plan, own_mounts[i], error) < 0)
            return -1;
    }
    const struct sandbox_mount *mounts = launch->command->mounts;
    for (size_t i = 0; i < launch->command->mount_count; i++) {
        if (mounts[i].access != SANDBOX_LINK && add_source(plan, mounts[i], error) < 0)
            return -1;
    }
    /* Links come first, so that none is made in a folder that an earlier command wrote. */
    bind_sources(plan, 0, G_N_ELEMENTS(own_mounts));
    for (size_t i = 0; i < launch->command->mount_count; i++) {
        if (mounts[i].access == SANDBOX_LINK)
            OPTIONS_ADD(plan->arguments, "--symlink", mounts[i].source, mounts[i].target);
    }
    bind_sources(plan, G_N_ELEMENTS(own_mounts), plan->sources->len);
    return 0;
}

/* Adds an option whose first argument is a descriptor that holds the bytes. */
static int add_data_option(struct plan *plan, const char *option, const void *bytes, size_t length,
                           struct message *error)
{
    cleanup_fd int fd = memfd_create("sandbox", MFD_CLOEXEC);
    if (fd < 0 || pwrite(fd, bytes, length, 0) != (ssize_t)length)
        return FAIL_ERRNO(error, "cannot pass data to bubblewrap");
    g_autofree char *number = g_strdup_printf("%u", plan->passed_fds->len);
    OPTIONS_ADD(plan->arguments, option, number);
    g_array_append_vals(plan->passed_fds, &(int){fd_steal(&fd)}, 1);
    return 0;
}

static int add_system(struct plan *plan, struct message *error)
{
    const struct sandbox_host *host = plan->launch->host;
    for (unsigned i = 0; i < host->system_options->len; i++)
        OPTIONS_ADD(plan->arguments, host->system_options->pdata[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(GENERATED_FILES); i++) {
        const char *text = GENERATED_FILES[i].text;
        if (add_data_option(plan, "--file", text, strlen(text), error) < 0)
            return -1;
        OPTIONS_ADD(plan->arguments, GENERATED_FILES[i].path);
    }
    return add_data_option(plan, "--seccomp", g_bytes_get_data(host->filter, NULL),
                           g_bytes_get_size(host->filter), error);
}

static int add_standard_fds(struct plan *plan, struct message *error)
{
    const struct launch *launch = plan->launch;
    const int fds[] = {
        [STDIN_FILENO] = open("/dev/null", O_RDONLY | O_CLOEXEC),
        [STDOUT_FILENO] = fcntl(launch->output_fd, F_DUPFD_CLOEXEC, 0),
        [STDERR_FILENO] = fcntl(launch->complaints_fd, F_DUPFD_CLOEXEC, 0),
        [INIT_CONTROL_FD] = fcntl(launch->control_fd, F_DUPFD_CLOEXEC, 0),
    };
    g_array_append_vals(plan->passed_fds, fds, G_N_ELEMENTS(fds));
    for (size_t i = 0; i < G_N_ELEMENTS(fds); i++) {
        if (fds[i] < 0)
            return FAIL_ERRNO(error, "cannot pass a descriptor to bubblewrap");
    }
    return 0;
}

static int make_plan(struct plan *plan, struct message *error)
{
    const struct sandbox_command *command = plan->launch->command;
    OPTIONS_ADD(plan->arguments, plan->launch->host->bubblewrap, "--unshare-all", "--unshare-user",
                "--uid", "1000", "--gid", "1000", "--hostname", "sandbox", "--die-with-parent",
                "--new-session", "--as-pid-1");
    if (add_standard_fds(plan, error) < 0 || add_system(plan, error) < 0 ||
        add_mounts(plan, error) < 0)
        return -1;
    /* It is held in memory, where nothing would count what is written. */
    OPTIONS_ADD(plan->arguments, "--remount-ro", "/");
    OPTIONS_ADD(plan->arguments, "--chdir", command->directory ? command->directory : "/tmp", "--",
                INIT_PATH);
    options_add_all(plan->arguments, command->environment);
    options_add_all(plan->arguments, command->argv);
    g_ptr_array_add(plan->arguments, NULL);
    return 0;
}

/* From here to prepare_child, the code runs in the child, under the rules of sandbox/spawn.h. */

static int stage_source(const struct source *source)
{
    int made = source->is_folder ? mkdir(source->staged_path, 0755)
                                 : mknod(source->staged_path, S_IFREG | 0644, 0);
    if (made < 0 || fchdir(source->fd) < 0)
        return -1;
    const char *name = strrchr(source->real_path, '/') + 1;
    return mount(name, source->staged_path, NULL, MS_BIND | MS_REC, NULL);
}

/*
 * Once root is dropped, bubblewrap cannot pass through a folder such as /root. So root first binds
 * the sources where anyone can reach them, in a mount namespace that only this child sees.
 */
static int stage_sources(const struct plan *plan)
{
    if (unshare(CLONE_NEWNS) < 0 || mount(NULL, "/", NULL, MS_SLAVE | MS_REC, NULL) < 0)
        return -1;
    /* The staging folder may cover some of the sources, so their parents are opened first. */
    for (unsigned i = 0; i < plan->sources->len; i++) {
        struct source *source = &g_array_index(plan->sources, struct source, i);
        char *slash = strrchr(source->real_path, '/');
        *slash = '\0';
        source->fd = open(*source->real_path ? source->real_path : "/", O_PATH | O_CLOEXEC);
        *slash = '/';
    }
    if (mount("tmpfs", STAGING_FOLDER, "tmpfs", MS_NOSUID, "mode=0755") < 0)
        return -1;
    for (unsigned i = 0; i < plan->sources->len; i++) {
        if (stage_source(&g_array_index(plan->sources, struct source, i)) < 0)
            return -1;
    }
    return chdir("/");
}

static int drop_root(const struct plan *plan)
{
    const struct sandbox_host *host = plan->launch->host;
    if (syscall(SYS_setgroups, plan->device_groups->len, plan->device_groups->data) < 0 ||
        syscall(SYS_setgid, host->gid) < 0)
        return -1;
    return (int)syscall(SYS_setuid, host->uid);
}

static const char *prepare_child(void *context)
{
    const struct plan *plan = context;
    if (plan->stages_sources && stage_sources(plan) < 0)
        return "npupool or TMPDIR lies in a folder that only root can enter, and root may not "
               "mount here: move it to a folder such as /opt";
    if (plan->launch->host->drops_root && drop_root(plan) < 0)
        return "cannot change from root to the user nobody";
    return NULL;
}

pid_t launch_start(const struct launch *launch, struct message *error)
{
    __attribute__((cleanup(plan_clear))) struct plan plan = {
        .launch = launch,
        .arguments = g_ptr_array_new_with_free_func(g_free),
        .sources = g_array_new(FALSE, FALSE, sizeof(struct source)),
        .device_groups = g_array_new(FALSE, FALSE, sizeof(gid_t)),
        .passed_fds = g_array_new(FALSE, FALSE, sizeof(int)),
    };
    g_array_set_clear_func(plan.sources, source_clear);
    g_array_set_clear_func(plan.passed_fds, fd_element_clear);
    if (make_plan(&plan, error) < 0)
        return -1;
    const struct spawn spawn = {
        .argv = (const char *const *)plan.arguments->pdata,
        .environment = (const char *const[]){"PATH=/usr/bin:/bin", "HOME=/tmp", NULL},
        .fds = (const int *)plan.passed_fds->data,
        .fd_count = (int)plan.passed_fds->len,
        .prepare = prepare_child,
        .context = &plan,
    };
    return spawn_start(&spawn, error);
}
