/* The .run file: a shell script, followed by the package as a tar archive. */
#include <fcntl.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include "common/cleanup.h"
#include "kernels/toolkit/builder/build.h"
#include "kernels/toolkit/source/files.h"

static char *installer_path(void)
{
    struct utsname host;
    uname(&host);
    g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_ID);
    return g_strdup_printf(BUILD_FOLDER "/custom_opp_%s_%s.run", system ? system : "linux",
                           host.machine);
}

static int copy_template(const struct build *build, const char *name, const char *path,
                         struct message *error)
{
    g_autofree char *text =
        template_fill(name, (const char *[]){"VENDOR", build->vendor, NULL}, error);
    return text ? file_write(path, text, 0777, error) : -1;
}

static int append_package(const char *path, struct message *error)
{
    cleanup_fd int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        return FAIL_ERRNO(error, "cannot open %s", path);
    const char *packages = BUILD_PACKAGES;
    const char *argv[] = {"tar", "--numeric-owner", "-cf", "-", "-C", packages, "vendors", NULL};
    GPid pid;
    int status;
    g_autoptr(GError) failure = NULL;
    if (!g_spawn_async_with_fds(NULL, (char **)argv, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                    G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                                NULL, NULL, &pid, -1, file, -1, &failure))
        return FAIL_INTERNAL(error, "%s", failure->message);
    if (waitpid(pid, &status, 0) < 0 || status != 0)
        return FAIL_INTERNAL(error, "tar could not write %s", path);
    return 0;
}

char *installer_make(const struct build *build, struct message *error)
{
    g_autofree char *environment = g_build_filename(build->package, "bin/set_env.bash", NULL);
    g_autofree char *path = installer_path();
    if (copy_template(build, "package/set_env.bash", environment, error) < 0 ||
        copy_template(build, "package/install.sh", path, error) < 0 ||
        append_package(path, error) < 0)
        return NULL;
    return g_steal_pointer(&path);
}
