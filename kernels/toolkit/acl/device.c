/*
 * One device, on which work runs as soon as it is queued. Contexts and streams are therefore only
 * handles, and synchronising only collects a kernel's fault.
 */
#include "kernels/toolkit/acl/device.h"

#include <stdatomic.h>

#include "kernels/toolkit/acl/handles.h"
#include "kernels/toolkit/acl/status.h"

static atomic_bool is_initialized;
static atomic_int open_count;
static char the_context;
static _Atomic(const char *) faulty_kernel;
static _Thread_local char recent_error[MESSAGE_CAPACITY];
static _Thread_local bool has_recent_error;

aclError npu_runtime_fail(aclError status, const char *text)
{
    g_strlcpy(recent_error, text, sizeof recent_error);
    has_recent_error = true;
    return status;
}

const char *aclGetRecentErrMsg(void)
{
    const char *text = has_recent_error ? recent_error : NULL;
    has_recent_error = false;
    return text;
}

aclError aclInit(G_GNUC_UNUSED const char *configPath)
{
    if (atomic_exchange(&is_initialized, true))
        return STATUS_FAIL(ACL_ERROR_REPEAT_INITIALIZE, "aclInit was called twice.",
                           "aclInit 被重复调用。");
    return ACL_SUCCESS;
}

aclError aclFinalize(void)
{
    is_initialized = false;
    return ACL_SUCCESS;
}

aclError device_require_open(const char *function)
{
    if (open_count <= 0)
        return STATUS_FAIL(ACL_ERROR_RT_CONTEXT_NULL, "Call aclrtSetDevice before %s.",
                           "请先调用 aclrtSetDevice，再调用 %s。", function);
    return ACL_SUCCESS;
}

static aclError check_device(int32_t id)
{
    if (id != 0)
        return STATUS_FAIL(ACL_ERROR_RT_INVALID_DEVICEID,
                           "There is no device %d. The only one is device 0.",
                           "设备 %d 不存在，只有设备 0。", id);
    return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t deviceId)
{
    aclError status = check_device(deviceId);
    if (status == ACL_SUCCESS)
        open_count++;
    return status;
}

aclError aclrtResetDevice(int32_t deviceId)
{
    aclError status = check_device(deviceId);
    if (status == ACL_SUCCESS && open_count > 0 && --open_count == 0)
        faulty_kernel = NULL;
    return status;
}

aclError aclrtGetDevice(int32_t *deviceId)
{
    if (!deviceId)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    *deviceId = 0;
    return device_require_open(__func__);
}

aclError aclrtGetDeviceCount(uint32_t *count)
{
    if (!count)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    *count = 1;
    return ACL_SUCCESS;
}

aclError aclrtGetRunMode(aclrtRunMode *runMode)
{
    if (!runMode)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    *runMode = ACL_HOST;
    return ACL_SUCCESS;
}

const char *aclrtGetSocName(void)
{
    return npu_soc_name();
}

aclError aclrtCreateContext(aclrtContext *context, int32_t deviceId)
{
    if (!context)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    *context = &the_context;
    return aclrtSetDevice(deviceId);
}

aclError aclrtDestroyContext(aclrtContext context)
{
    return context ? aclrtResetDevice(0) : STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
}

aclError aclrtSetCurrentContext(aclrtContext context)
{
    return context ? device_require_open(__func__) : STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
}

aclError aclrtGetCurrentContext(aclrtContext *context)
{
    if (!context)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    *context = &the_context;
    return device_require_open(__func__);
}

aclError aclrtCreateStream(aclrtStream *stream)
{
    if (!stream)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    aclError status = device_require_open(__func__);
    *stream = status == ACL_SUCCESS ? handle_new(1) : NULL;
    return status;
}

aclError aclrtDestroyStream(aclrtStream stream)
{
    return handle_free(stream, __func__);
}

void npu_runtime_launch(const struct npu_launch *launch)
{
    if (npu_launch(launch) < 0)
        faulty_kernel = g_intern_string(launch->kernel_name);
}

aclError aclrtSynchronizeDevice(void)
{
    const char *kernel = atomic_exchange(&faulty_kernel, NULL);
    if (kernel)
        return STATUS_FAIL(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "A fault stopped the kernel %s.",
                           "核函数 %s 因错误而中止。", kernel);
    return ACL_SUCCESS;
}

aclError aclrtSynchronizeStream(G_GNUC_UNUSED aclrtStream stream)
{
    return aclrtSynchronizeDevice();
}

/* The model is far slower than a card, so a limit that was meant for a card is not applied. */
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, G_GNUC_UNUSED int32_t timeoutMs)
{
    return aclrtSynchronizeStream(stream);
}
