/* Device and host memory. An address tells which it is, so a copy's stated kind is not needed. */
#include <stdlib.h>
#include <string.h>

#include "kernels/toolkit/acl/device.h"
#include "kernels/toolkit/acl/status.h"

enum {
    HOST_ALIGNMENT = 64,
};

static aclError check_allocation(const char *function, void **address, size_t size)
{
    if (!address || size == 0)
        return STATUS_FAIL(ACL_ERROR_INVALID_PARAM,
                           "%s needs an address to set and a size above 0.",
                           "%s 的地址不能为空，大小必须大于 0。", function);
    return device_require_open(function);
}

static aclError out_of_memory(size_t size)
{
    return STATUS_FAIL(ACL_ERROR_RT_MEMORY_ALLOCATION, "There is no memory for %zu more bytes.",
                       "内存不足，无法再分配 %zu 字节。", size);
}

aclError aclrtMalloc(void **address, size_t size, G_GNUC_UNUSED aclrtMemMallocPolicy policy)
{
    aclError status = check_allocation(__func__, address, size);
    if (status != ACL_SUCCESS)
        return status;
    *address = npu_global_alloc(size);
    return *address ? ACL_SUCCESS : out_of_memory(size);
}

aclError aclrtFree(void *address)
{
    if (!address || npu_global_free(address) < 0)
        return STATUS_FAIL(
            ACL_ERROR_RT_PARAM_INVALID,
            "aclrtFree was given an address that aclrtMalloc did not return, or that is already free.",
            "aclrtFree 的地址不是 aclrtMalloc 返回的，或者已经释放。");
    return ACL_SUCCESS;
}

aclError aclrtMallocHost(void **address, size_t size)
{
    aclError status = check_allocation(__func__, address, size);
    if (status != ACL_SUCCESS)
        return status;
    return posix_memalign(address, HOST_ALIGNMENT, size) == 0 ? ACL_SUCCESS : out_of_memory(size);
}

static bool is_on_device(const void *address)
{
    return npu_global_contains(address, 1);
}

aclError aclrtFreeHost(void *address)
{
    if (!address || is_on_device(address))
        return STATUS_FAIL(
            ACL_ERROR_RT_PARAM_INVALID,
            "aclrtFreeHost was given an address that aclrtMallocHost did not return.",
            "aclrtFreeHost 的地址不是 aclrtMallocHost 返回的。");
    free(address);
    return ACL_SUCCESS;
}

static aclError check_range(const char *function, const void *address, size_t capacity,
                            size_t count)
{
    if (!address)
        return STATUS_FAIL(ACL_ERROR_INVALID_PARAM, "%s was given a null pointer.",
                           "%s 的参数是空指针。", function);
    if (count > capacity)
        return STATUS_FAIL(ACL_ERROR_INVALID_PARAM, "%s cannot put %zu bytes in a space of %zu.",
                           "%s 无法把 %zu 字节写入 %zu 字节的空间。", function, count, capacity);
    if (is_on_device(address) && !npu_global_contains(address, count))
        return STATUS_FAIL(ACL_ERROR_RT_PARAM_INVALID,
                           "%s of %zu bytes runs past the end of the device's allocation.",
                           "%s 的 %zu 字节超出了设备内存的分配范围。", function, count);
    return ACL_SUCCESS;
}

aclError aclrtPointerGetAttributes(const void *address, aclrtPtrAttributes *attributes)
{
    if (!address || !attributes)
        return STATUS_FAIL(ACL_ERROR_INVALID_PARAM, "%s was given a null pointer.",
                           "%s 的参数是空指针。", __func__);
    attributes->location = (aclrtMemLocation){
        .type = is_on_device(address) ? ACL_MEM_LOCATION_TYPE_DEVICE : ACL_MEM_LOCATION_TYPE_HOST};
    return ACL_SUCCESS;
}

aclError aclrtMemcpy(void *destination, size_t capacity, const void *source, size_t count,
                     G_GNUC_UNUSED aclrtMemcpyKind kind)
{
    if (count == 0)
        return ACL_SUCCESS;
    aclError status = check_range(__func__, destination, capacity, count);
    if (status == ACL_SUCCESS)
        status = check_range(__func__, source, count, count);
    if (status != ACL_SUCCESS)
        return status;
    memmove(destination, source, count);
    if (is_on_device(destination))
        npu_global_written(destination, count);
    else if (is_on_device(source))
        npu_global_read(source, count);
    return ACL_SUCCESS;
}

aclError aclrtMemset(void *destination, size_t capacity, int32_t value, size_t count)
{
    aclError status = check_range(__func__, destination, capacity, count);
    if (status != ACL_SUCCESS)
        return status;
    memset(destination, value, count);
    if (is_on_device(destination))
        npu_global_written(destination, count);
    return ACL_SUCCESS;
}

aclError aclrtMemcpyAsync(void *destination, size_t capacity, const void *source, size_t count,
                          aclrtMemcpyKind kind, G_GNUC_UNUSED aclrtStream stream)
{
    return aclrtMemcpy(destination, capacity, source, count, kind);
}

aclError aclrtMemsetAsync(void *destination, size_t capacity, int32_t value, size_t count,
                          G_GNUC_UNUSED aclrtStream stream)
{
    return aclrtMemset(destination, capacity, value, count);
}
