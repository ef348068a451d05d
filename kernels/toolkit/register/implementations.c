/* The functions that loaded host libraries have registered, by operator. */
#include <dlfcn.h>
#include <glib.h>

#include "kernels/toolkit/include/npupool/registry.h"

struct npu_implementation *npu_implementation_of(const char *op_type)
{
    static GMutex lock;
    static GHashTable *implementations;

    g_mutex_lock(&lock);
    if (!implementations)
        implementations = g_hash_table_new(g_str_hash, g_str_equal);
    struct npu_implementation *implementation = g_hash_table_lookup(implementations, op_type);
    if (!implementation) {
        implementation = g_new0(struct npu_implementation, 1);
        g_hash_table_insert(implementations, g_strdup(op_type), implementation);
    }
    g_mutex_unlock(&lock);
    return implementation;
}

/* The library stays loaded, because the table above points into it. */
const char *npu_load_host_library(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return dlopen(absolute, RTLD_NOW | RTLD_LOCAL) ? NULL : dlerror();
}
