/* Growing lists of what a sandbox sees: arrays of `struct sandbox_mount`. */
#ifndef WORKER_BACKEND_MOUNTS_H
#define WORKER_BACKEND_MOUNTS_H

#include <glib.h>

#include "sandbox/sandbox.h"

/* The list starts with a copy of these. */
static inline GArray *mounts_new(const struct sandbox_mount *first, size_t count)
{
    return g_array_append_vals(g_array_new(false, false, sizeof *first), first, count);
}

static inline void mounts_add(GArray *mounts, const char *source, const char *target,
                              enum sandbox_access access)
{
    g_array_append_vals(mounts, &(struct sandbox_mount){source, target, access}, 1);
}

static inline const struct sandbox_mount *mounts_first(const GArray *mounts)
{
    return (const void *)mounts->data;
}

#endif
