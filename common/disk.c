#include "common/disk.h"

#include <math.h>
#include <sys/statvfs.h>

double disk_free_bytes(const char *path)
{
    struct statvfs disk;
    if (statvfs(path, &disk) < 0 || disk.f_blocks == 0)
        return INFINITY;
    return (double)disk.f_bavail * (double)disk.f_frsize;
}

bool disk_has_room(const char *path, double bytes)
{
    return disk_free_bytes(path) >= bytes;
}
