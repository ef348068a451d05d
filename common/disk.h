/* The room that is left on a file system. */
#ifndef COMMON_DISK_H
#define COMMON_DISK_H

#include <stdbool.h>

/* Is infinite where the file system gives no size, as some remote ones do. */
double disk_free_bytes(const char *path);
bool disk_has_room(const char *path, double bytes);

#endif
