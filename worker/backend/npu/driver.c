#include "worker/backend/npu/driver.h"

#include <sys/stat.h>
#include <unistd.h>

#include "worker/backend/mounts.h"

enum {
    CHIP_NUMBER_LIMIT = 1024,
};

static const char *const SMI_PATHS[] = {
    "/usr/local/bin/npu-smi",
    "/usr/local/sbin/npu-smi",
    (DRIVER_FOLDER "/tools/npu-smi"),
};

static const char *const FILES[] = {
    (DRIVER_FOLDER "/lib64"),
    (DRIVER_FOLDER "/include"),
    (DRIVER_FOLDER "/version.info"),
    "/usr/local/dcmi",
    "/etc/ascend_install.info",
    /* The 310B has these too. */
    "/etc/sys_version.conf",
    "/etc/hdcBasic.cfg",
    "/etc/slog.conf",
};

static const char *const SHARED_NODES[] = {
    "/dev/devmm_svm",
    "/dev/hisi_hdc",
    "/dev/dvpp_cmdlist",
    /* The 310B has these instead. */
    "/dev/svm0",
    "/dev/ts_aisle",
    "/dev/event_sched",
    "/dev/upgrade",
    "/dev/sys",
    "/dev/log_drv",
};

/* The driver's libraries are written for containers, which see these. */
static const char *const SYSFS_FOLDERS[] = {"/sys/bus", "/sys/class", "/sys/dev", "/sys/devices"};

const char *driver_sysroot(const char *option)
{
    g_autofree char *path = g_canonicalize_filename(option ? option : "/", NULL);
    return g_intern_string(path);
}

/* Mounts outlive any one caller, and a host has few such paths. */
static const char *host_path(const char *sysroot, const char *path)
{
    g_autofree char *whole = g_build_filename(sysroot, path, NULL);
    return g_intern_string(whole);
}

static const char *chip_node(int number)
{
    g_autofree char *path = g_strdup_printf("/dev/davinci%d", number);
    return g_intern_string(path);
}

static bool host_has(const char *sysroot, const char *path)
{
    g_autofree char *whole = g_build_filename(sysroot, path, NULL);
    return g_file_test(whole, G_FILE_TEST_EXISTS);
}

char *driver_find_smi(const char *sysroot, struct message *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SMI_PATHS); i++) {
        if (host_has(sysroot, SMI_PATHS[i]))
            return g_build_filename(sysroot, SMI_PATHS[i], NULL);
    }
    MESSAGE_SET(error, "There is no %s. Install the Ascend driver, or use --backend cpu.",
                "找不到 %s。请安装昇腾驱动，或改用 --backend cpu。",
                host_path(sysroot, SMI_PATHS[0]));
    return NULL;
}

int driver_physical_number(const char *sysroot, int logical_number)
{
    for (int number = 0; number < CHIP_NUMBER_LIMIT; number++) {
        if (host_has(sysroot, chip_node(number)) && logical_number-- == 0)
            return number;
    }
    return -1;
}

static void add_if_present(const char *sysroot, const char *path, enum sandbox_access access,
                           GArray *mounts)
{
    if (host_has(sysroot, path))
        mounts_add(mounts, host_path(sysroot, path), path, access);
}

void driver_add_files(const char *sysroot, GArray *mounts)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        add_if_present(sysroot, FILES[i], SANDBOX_READ_ONLY, mounts);
    struct message ignored;
    g_autofree char *smi = driver_find_smi(sysroot, &ignored);
    if (smi)
        mounts_add(mounts, g_intern_string(smi), SMI_PATHS[0], SANDBOX_READ_ONLY);
}

void driver_add_nodes(const char *sysroot, int number, GArray *mounts)
{
    mounts_add(mounts, host_path(sysroot, chip_node(number)), chip_node(number), SANDBOX_DEVICE);
    /* The 310B has a manager that is meant for containers. */
    const char *manager = "/dev/davinci_manager";
    const char *confined = "/dev/davinci_manager_docker";
    mounts_add(mounts, host_path(sysroot, host_has(sysroot, confined) ? confined : manager),
               manager, SANDBOX_DEVICE);
    for (size_t i = 0; i < G_N_ELEMENTS(SHARED_NODES); i++)
        add_if_present(sysroot, SHARED_NODES[i], SANDBOX_DEVICE, mounts);
    for (size_t i = 0; i < G_N_ELEMENTS(SYSFS_FOLDERS); i++)
        add_if_present(sysroot, SYSFS_FOLDERS[i], SANDBOX_READ_ONLY, mounts);
}

/* Root's sandboxes run as nobody, with the groups of their nodes other than root's own. */
static bool sandboxes_may_open(const char *path, const struct stat *status)
{
    if (geteuid() != 0)
        return access(path, R_OK | W_OK) == 0;
    mode_t needed = status->st_gid != 0 ? S_IRGRP | S_IWGRP : S_IROTH | S_IWOTH;
    return (status->st_mode & needed) == needed;
}

static int check_node(const char *path, struct message *error)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return FAIL(error, "There is no %s. Is the driver loaded, and the node in this container?",
                    "找不到 %s。请检查驱动是否已加载，设备节点是否已映射到容器中。", path);
    if (sandboxes_may_open(path, &status))
        return 0;
    return FAIL(error,
                "Jobs may not open %s (mode %03o, group %u). It needs mode 660 and a group such as "
                "HwHiAiUser, which the worker's user joins with `sudo usermod -aG GROUP %s`.",
                "作业无权打开 %s（权限 %03o，属组 %u）。它的权限应为 660，属组应为 HwHiAiUser "
                "之类的组，并用 `sudo usermod -aG 组名 %s` 把 worker 的用户加入该组。",
                path, status.st_mode & 0777, status.st_gid, g_get_user_name());
}

int driver_check_nodes(const GArray *mounts, struct message *error)
{
    /* Which of the others a release opens is not documented, so the probe judges those. */
    const guint chip_and_manager = 2;
    for (guint i = 0; i < chip_and_manager; i++) {
        if (check_node(g_array_index(mounts, struct sandbox_mount, i).source, error) < 0)
            return -1;
    }
    return 0;
}

char *driver_read_value(const char *text, const char *key)
{
    g_autofree char *pattern = g_strdup_printf("^\\h*%s\\h*[=:]\\h*(\\S+)", key);
    g_autoptr(GRegex) line =
        g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(line, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}
