/* The files and device nodes of the Ascend driver. Each lies below `sysroot`, which is normally /.
 */
#ifndef WORKER_BACKEND_NPU_DRIVER_H
#define WORKER_BACKEND_NPU_DRIVER_H

#include <glib.h>

#include "common/message.h"

#define DRIVER_FOLDER "/usr/local/Ascend/driver"
#define DRIVER_LIBRARY_PATH                                                                        \
    DRIVER_FOLDER "/lib64:" DRIVER_FOLDER "/lib64/common:" DRIVER_FOLDER "/lib64/driver"

/* Takes the option, or NULL, and returns an absolute path that is never freed. */
const char *driver_sysroot(const char *option);
/* PATH is not searched, since the CPU model has a command of that name too. */
char *driver_find_smi(const char *sysroot, struct message *error);
/* Returns N of the /dev/davinciN that has this place among them, or -1. */
int driver_physical_number(const char *sysroot, int logical_number);

/* These append to an array of `struct sandbox_mount`, leaving out what the host does not have. */
void driver_add_files(const char *sysroot, GArray *mounts);
/* Adds one chip's node, which is first, and those that all chips share. */
void driver_add_nodes(const char *sysroot, int number, GArray *mounts);
/* Fails, saying how to fix it, if sandboxes could not open one of those nodes. */
int driver_check_nodes(const GArray *mounts, struct message *error);

/* Returns the value in a line "KEY=VALUE" or "KEY : VALUE", as the vendor writes them, or NULL. */
char *driver_read_value(const char *text, const char *key);

#endif
