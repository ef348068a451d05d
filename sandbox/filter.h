/* The seccomp filter, which keeps commands away from the parts of the kernel that no build needs.
 */
#ifndef SANDBOX_FILTER_H
#define SANDBOX_FILTER_H

#include <glib.h>
#include <stdbool.h>

#include "common/message.h"

/* Returns a BPF program. Without a memory cgroup it also refuses memory that no process shows. */
GBytes *filter_compile(bool has_memory_cgroup, struct message *error);

#endif
