#include "worker/backend.h"

#include <string.h>

static const struct {
    const char *name;
    int (*describe)(struct backend *backend, struct message *error);
} BACKENDS[] = {
    {"cpu", backend_cpu_describe},
};

struct backend *backend_open(const char *name, struct message *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BACKENDS); i++) {
        if (strcmp(BACKENDS[i].name, name) != 0)
            continue;
        struct backend *backend = g_new0(struct backend, 1);
        backend->name = BACKENDS[i].name;
        if (BACKENDS[i].describe(backend, error) == 0)
            return backend;
        backend_close(backend);
        return NULL;
    }
    MESSAGE_SET(error, "This worker has no backend named %s.", "此工作节点没有名为 %s 的后端。",
                name);
    return NULL;
}

void backend_close(struct backend *backend)
{
    g_free(backend->toolkit_name);
    g_free(backend->root);
    g_strfreev(backend->devices);
    g_strfreev(backend->socs);
    g_strfreev(backend->missing_names);
    g_free(backend);
}

bool backend_lacks(const struct backend *backend, const char *name)
{
    /* An entry that ends in a slash stands for every header of that folder. */
    for (char **missing = backend->missing_names; *missing; missing++) {
        if (g_str_has_suffix(*missing, "/") ? g_str_has_prefix(name, *missing)
                                            : g_str_equal(name, *missing))
            return true;
    }
    return false;
}
