/* The room that is left on a file system. */
#ifndef COMMON_DISK_H
#define COMMON_DISK_H

#include <stdbool.h>

bool disk_has_room(const char *path, double bytes);

#endif
