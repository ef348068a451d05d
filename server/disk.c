#include "server/disk.h"

#include <sys/statvfs.h>

const struct message DISK_IS_FULL = {
    "The server's disk is full, so this was not done. Jobs that it has accepted are safe. Please "
    "tell the administrator, and try again later.",
    "服务器磁盘已满，此操作未执行。已受理的作业不会丢失。请联系管理员，稍后重试。",
};

bool disk_has_room(const char *data, double bytes)
{
    struct statvfs disk;
    /* A file system that gives no size, as some remote ones do, is left to fail by itself. */
    return statvfs(data, &disk) < 0 || disk.f_blocks == 0 ||
           (double)disk.f_bavail * (double)disk.f_frsize >= bytes;
}
