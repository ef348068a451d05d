/* Finds out what this machine offers, and proves it with a first sandbox. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/prefix.h"
#include "sandbox/cgroup.h"
#include "sandbox/claim.h"
#include "sandbox/filter.h"
#include "sandbox/host.h"
#include "sandbox/sandbox.h"
#include "sandbox/scratch.h"
#include "sandbox/system.h"
#include "sandbox/tree.h"

enum {
    NOBODY_ID = 65534,
};

/* Settings that forbid user namespaces to ordinary users, and what each should be. */
static const struct {
    const char *name;
    const char *forbidding;
    const char *allowing;
} NAMESPACE_SETTINGS[] = {
    {"user.max_user_namespaces", "0", "15000"},
    {"kernel.unprivileged_userns_clone", "0", "1"},
    {"kernel.apparmor_restrict_unprivileged_userns", "1", "0"},
};

/* A bundle brings its own bubblewrap, and its own system for commands to see. */
static int find_system(struct sandbox_host *host, struct message *error)
{
    g_autofree char *bundled = prefix_path("lib/npupool/system");
    bool is_bundle = g_file_test(bundled, G_FILE_TEST_IS_DIR);
    host->system_options = system_options_create(is_bundle ? bundled : "");
    host->bubblewrap =
        is_bundle ? prefix_path("lib/npupool/bwrap") : g_find_program_in_path("bwrap");
    if (!host->bubblewrap)
        return FAIL(error,
                    "No sandbox can be made: bubblewrap is not installed. "
                    "Run `sudo apt-get install bubblewrap`.",
                    "无法创建沙箱：未安装 bubblewrap。请运行 `sudo apt-get install bubblewrap`。");
    if (is_bundle && !host_can_reach(host, bundled))
        return FAIL(error,
                    "No sandbox can be made: only root can reach %s. Unpack the bundle in a "
                    "folder such as /opt.",
                    "无法创建沙箱：只有 root 能访问 %s。请把离线包解压到 /opt 之类的文件夹。",
                    bundled);
    return 0;
}

static int find_init(struct sandbox_host *host, struct message *error)
{
    host->init_program = prefix_path("lib/npupool/libexec/sandbox-init");
    struct stat status;
    if (stat(host->init_program, &status) < 0)
        return FAIL_ERRNO(error, "npupool is not wholly installed: %s", host->init_program);
    if (host->drops_root && !(status.st_mode & S_IXOTH)) {
        g_autofree char *folder = prefix_path("lib/npupool");
        return FAIL(error,
                    "No sandbox can be made: only root may read %1$s. Run `chmod -R a+rX %1$s`.",
                    "无法创建沙箱：只有 root 能读取 %1$s。请运行 `chmod -R a+rX %1$s`。", folder);
    }
    return 0;
}

static int claim_folder(struct sandbox_host *host, struct message *error)
{
    g_autofree char *parent = realpath(g_get_tmp_dir(), NULL);
    if (!parent)
        return FAIL_ERRNO(error, "cannot use the temporary folder %s (TMPDIR)", g_get_tmp_dir());
    host->folder = claim_create(parent, tree_remove, error);
    if (!host->folder)
        return -1;
    /* bubblewrap, no longer root, has to pass through it. */
    if (host->drops_root && fchmod(host->folder->fd, 0711) < 0)
        return FAIL_ERRNO(error, "cannot open up %s", host->folder->path);
    sandbox_host_hide(host, host->folder->path);
    return 0;
}

static int explain_failed_trial(const char *cause, struct message *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NAMESPACE_SETTINGS); i++) {
        g_autofree char *path = g_strconcat("/proc/sys/", NAMESPACE_SETTINGS[i].name, NULL);
        g_autofree char *value = NULL;
        if (g_file_get_contents(g_strdelimit(path, ".", '/'), &value, NULL, NULL) &&
            g_str_equal(g_strstrip(value), NAMESPACE_SETTINGS[i].forbidding))
            return FAIL(error,
                        "No sandbox can be made (%s). This host forbids user namespaces: run "
                        "`sudo sysctl -w %s=%s`, and keep the setting in /etc/sysctl.d.",
                        "无法创建沙箱（%s）。本机禁用了用户命名空间：请运行 "
                        "`sudo sysctl -w %s=%s`，并把该设置写入 /etc/sysctl.d。",
                        cause, NAMESPACE_SETTINGS[i].name, NAMESPACE_SETTINGS[i].allowing);
    }
    return FAIL(error,
                "No sandbox can be made (%s). An ordinary user must be able to make user "
                "namespaces and mount /proc. A Docker container needs `--security-opt` with each "
                "of seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.",
                "无法创建沙箱（%s）。普通用户必须能创建用户命名空间并挂载 /proc。Docker 容器需要用 "
                "`--security-opt` 分别设置 seccomp=unconfined、apparmor=unconfined 和 "
                "systempaths=unconfined。",
                cause);
}

/* Only a real run shows that the kernel and its security modules allow one. */
static int try_sandbox(struct sandbox_host *host, struct message *error)
{
    const struct sandbox_command trial = {
        .argv = (const char *const[]){"true", NULL},
        .limits = {.wall_ms = 60000,
                   .cpu_ms = 10000,
                   .memory_bytes = 256 << 20,
                   .disk_bytes = 1 << 20,
                   .output_bytes = 1 << 20,
                   .processes = 4},
        .cancel_fd = -1,
    };
    struct sandbox_usage usage;
    struct message cause;
    if (sandbox_run(host, &trial, &usage, &cause) < 0)
        return explain_failed_trial(cause.en, error);
    if (usage.end != SANDBOX_EXITED || usage.exit_code != 0)
        return explain_failed_trial("`true` fails in it", error);
    return 0;
}

static int prepare(struct sandbox_host *host, struct message *error)
{
    if (system_check_devices(error) < 0 || find_system(host, error) < 0 ||
        find_init(host, error) < 0 || claim_folder(host, error) < 0)
        return -1;
    g_autofree char *shared_data = prefix_path("share/npupool");
    sandbox_host_hide(host, shared_data);
    host->cgroups = cgroup_root_open();
    host->filter = filter_compile(host->cgroups != NULL, error);
    return host->filter ? try_sandbox(host, error) : -1;
}

static void sweep(void *scratch, void *context G_GNUC_UNUSED)
{
    scratch_destroy(scratch);
}

struct sandbox_host *sandbox_host_open(struct message *error)
{
    struct sandbox_host *host = g_new0(struct sandbox_host, 1);
    host->drops_root = geteuid() == 0;
    host->uid = host->drops_root ? NOBODY_ID : geteuid();
    host->gid = host->drops_root ? NOBODY_ID : getegid();
    host->sweeper = g_thread_pool_new(sweep, NULL, 1, FALSE, NULL);
    if (prepare(host, error) < 0)
        g_clear_pointer(&host, sandbox_host_close);
    return host;
}

void sandbox_host_close(struct sandbox_host *host)
{
    if (!host)
        return;
    g_thread_pool_free(host->sweeper, FALSE, TRUE);
    cgroup_root_close(host->cgroups);
    claim_destroy(host->folder);
    g_bytes_unref(host->filter);
    g_ptr_array_unref(host->system_options);
    g_free(host->init_program);
    g_free(host->bubblewrap);
    g_free(host);
}

void sandbox_host_hide(struct sandbox_host *host, const char *path)
{
    /* What commands cannot reach needs no cover, and bubblewrap could not lay one there. */
    g_autofree char *real_path = realpath(path, NULL);
    if (real_path && host_can_reach(host, real_path))
        system_options_hide(host->system_options, real_path);
}

int sandbox_host_cgroup_version(const struct sandbox_host *host)
{
    return host->cgroups ? cgroup_root_version(host->cgroups) : 0;
}
