#include "worker/backend/backend.h"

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

struct offer *backend_offer(const struct backend *backend)
{
    struct offer *offer = offer_new();
    offer->backend = backend->kind;
    for (guint i = 0; i < backend->toolkits->len; i++)
        text_list_add(&offer->toolkits, ((struct toolkit *)backend->toolkits->pdata[i])->version);
    backend->offer_devices(backend, offer);
    return offer;
}
