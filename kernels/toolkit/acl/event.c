/* Work runs as soon as it is queued, so an event has happened once it is recorded. */
#include "kernels/toolkit/acl/device.h"
#include "kernels/toolkit/acl/handles.h"
#include "kernels/toolkit/acl/status.h"

struct event {
    bool is_recorded;
    gint64 time_us; /* By the host's clock. */
};

aclError aclrtCreateEvent(aclrtEvent *event)
{
    if (!event)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    aclError status = device_require_open(__func__);
    *event = status == ACL_SUCCESS ? handle_new(sizeof(struct event)) : NULL;
    return status;
}

aclError aclrtCreateEventWithFlag(aclrtEvent *event, G_GNUC_UNUSED uint32_t flag)
{
    return aclrtCreateEvent(event);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *event, G_GNUC_UNUSED uint32_t flag)
{
    return aclrtCreateEvent(event);
}

aclError aclrtDestroyEvent(aclrtEvent event)
{
    return handle_free(event, __func__);
}

aclError aclrtRecordEvent(aclrtEvent event, G_GNUC_UNUSED aclrtStream stream)
{
    if (!event)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    *(struct event *)event = (struct event){true, g_get_monotonic_time()};
    return ACL_SUCCESS;
}

aclError aclrtResetEvent(aclrtEvent event, G_GNUC_UNUSED aclrtStream stream)
{
    if (!event)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    *(struct event *)event = (struct event){0};
    return ACL_SUCCESS;
}

aclError aclrtSynchronizeEvent(aclrtEvent event)
{
    return event ? aclrtSynchronizeDevice() : STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
}

aclError aclrtStreamWaitEvent(G_GNUC_UNUSED aclrtStream stream, aclrtEvent event)
{
    return event ? ACL_SUCCESS : STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
}

aclError aclrtEventElapsedTime(float *ms, aclrtEvent start, aclrtEvent end)
{
    const struct event *first = start, *last = end;
    if (!ms || !first || !last)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    if (!first->is_recorded || !last->is_recorded)
        return STATUS_FAIL(ACL_ERROR_RT_PARAM_INVALID,
                           "Record both events before aclrtEventElapsedTime.",
                           "请先记录两个 event，再调用 aclrtEventElapsedTime。");
    *ms = (float)(last->time_us - first->time_us) / G_TIME_SPAN_MILLISECOND;
    return ACL_SUCCESS;
}
