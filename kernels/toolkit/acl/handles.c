#include "kernels/toolkit/acl/handles.h"

#include "kernels/toolkit/acl/status.h"

static GMutex lock;
static GHashTable *live_handles;

void *handle_new(size_t size)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!live_handles)
        live_handles = g_hash_table_new_full(NULL, NULL, g_free, NULL);
    void *handle = g_malloc0(size);
    g_hash_table_add(live_handles, handle);
    return handle;
}

aclError handle_free(const void *handle, const char *function)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!live_handles || !g_hash_table_remove(live_handles, handle))
        return STATUS_FAIL(ACL_ERROR_INVALID_PARAM,
                           "%s was given a handle that is null or was destroyed before.",
                           "传给 %s 的句柄为空，或已被销毁。", function);
    return ACL_SUCCESS;
}
