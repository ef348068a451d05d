/* The cgroup file system: where this process's groups are, and their files. */
#ifndef SANDBOX_CGROUP_FILES_H
#define SANDBOX_CGROUP_FILES_H

#include <stdint.h>

/* The folder of this process's group for a v1 controller, or for v2 if that is "". May be NULL. */
char *cgroup_own_folder(const char *controller);

int cgroup_open_to_write(const char *folder, const char *file);
int cgroup_write(const char *folder, const char *file, const char *text);
/* Returns the text, for g_free, or "" if the file cannot be read. */
char *cgroup_read(const char *folder, const char *file);
/* The number on the line that starts with `key`, which may be "". It is 0 if there is none. */
int64_t cgroup_read_number(const char *folder, const char *file, const char *key);
/* Removes a group and those below it, unless processes are in them. */
void cgroup_remove(const char *folder);

#endif
