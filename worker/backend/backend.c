#include "worker/backend/backend.h"

#include <string.h>

#include "common/json.h"
#include "common/protocol/soc.h"
#include "worker/backend/npu/chips.h"

static const struct {
    const char *name;
    int (*describe)(struct backend *backend, const struct backend_options *options,
                    struct sandbox_host *host, struct message *error);
} BACKENDS[] = {
    {"cpu", backend_cpu_describe},
    {"npu", backend_npu_describe},
};

struct backend *backend_open(const struct backend_options *options, struct sandbox_host *host,
                             struct message *error)
{
    const char *name = options->name ? options->name : BACKENDS[0].name;
    for (size_t i = 0; i < G_N_ELEMENTS(BACKENDS); i++) {
        if (strcmp(BACKENDS[i].name, name) != 0)
            continue;
        struct backend *backend = g_new0(struct backend, 1);
        backend->name = BACKENDS[i].name;
        backend->toolkits = g_ptr_array_new_with_free_func(toolkit_free);
        if (BACKENDS[i].describe(backend, options, host, error) == 0)
            return backend;
        backend_close(backend);
        return NULL;
    }
    MESSAGE_SET(error, "This worker has no backend named %s. It has cpu and npu.",
                "此工作节点没有名为 %s 的后端，可选 cpu 和 npu。", name);
    return NULL;
}

void backend_close(struct backend *backend)
{
    g_clear_pointer(&backend->chips, chips_close);
    g_clear_pointer(&backend->scratch, scratch_destroy);
    g_ptr_array_unref(backend->toolkits);
    g_free(backend->missing_api);
    g_free(backend);
}

const struct toolkit *backend_find_toolkit(const struct backend *backend, const char *version,
                                           struct message *error)
{
    for (guint i = 0; i < backend->toolkits->len; i++) {
        const struct toolkit *toolkit = backend->toolkits->pdata[i];
        if (!version || g_str_equal(toolkit->version, version))
            return toolkit;
    }
    MESSAGE_SET(error, "This worker has no toolkit of version %s.",
                "此工作节点没有版本为 %s 的工具包。", version);
    return NULL;
}

cJSON *backend_offer(const struct backend *backend)
{
    cJSON *offer = cJSON_CreateObject();
    json_set_text(offer, "backend", backend->name);
    cJSON *versions = cJSON_AddArrayToObject(offer, "toolkits");
    for (guint i = 0; i < backend->toolkits->len; i++) {
        const struct toolkit *toolkit = backend->toolkits->pdata[i];
        cJSON_AddItemToArray(versions, json_text(toolkit->version));
    }
    cJSON *socs = cJSON_AddArrayToObject(offer, "socs");
    if (backend->chips) {
        chips_describe(backend->chips, socs, cJSON_AddArrayToObject(offer, "chips"));
        return offer;
    }
    for (size_t i = 0; i < SOC_COUNT; i++)
        cJSON_AddItemToArray(socs, json_text(SOCS[i].name));
    return offer;
}
