#include "sandbox/host.h"

#include <sys/stat.h>
#include <unistd.h>

int host_hand_over(const struct sandbox_host *host, int fd)
{
    return host->drops_root ? fchown(fd, host->uid, host->gid) : 0;
}

bool host_can_reach(const struct sandbox_host *host, const char *real_path)
{
    if (!host->drops_root || g_str_equal(real_path, "/"))
        return true;
    g_autofree char *folder = g_path_get_dirname(real_path);
    struct stat status;
    if (stat(folder, &status) < 0)
        return false;
    mode_t permission = status.st_gid == host->gid ? S_IXGRP : S_IXOTH;
    return (status.st_uid == host->uid || status.st_mode & permission) &&
           host_can_reach(host, folder);
}
