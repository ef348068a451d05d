#include "common/disk.h"

#include <sys/statvfs.h>

bool disk_has_room(const char *path, double bytes)
{
    struct statvfs disk;
    /* A file system that gives no size, as some remote ones do, is left to fail by itself. */
    return statvfs(path, &disk) < 0 || disk.f_blocks == 0 ||
           (double)disk.f_bavail * (double)disk.f_frsize >= bytes;
}
