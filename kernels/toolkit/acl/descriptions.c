/* Element types, tensor descriptions and data buffers. */
#include "common/dtype.h"
#include "common/float16.h"
#include "kernels/toolkit/acl/handles.h"
#include "kernels/toolkit/acl/status.h"

struct aclTensorDesc {
    aclDataType dtype;
    aclFormat format;
    size_t rank;
    int64_t dims[];
};

struct aclDataBuffer {
    void *data;
    size_t size;
};

size_t aclDataTypeSize(aclDataType dataType)
{
    const struct dtype_traits *traits = dtype_traits(dataType);
    return traits ? traits->size : 0;
}

float aclFloat16ToFloat(aclFloat16 value)
{
    return float16_to_float(value);
}

aclFloat16 aclFloatToFloat16(float value)
{
    return float16_from_float(value);
}

aclTensorDesc *aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t *dims,
                                   aclFormat format)
{
    if (numDims < 0 || (numDims > 0 && !dims))
        return NULL;
    aclTensorDesc *desc = g_malloc(sizeof *desc + numDims * sizeof *dims);
    *desc = (aclTensorDesc){dataType, format, numDims};
    for (int i = 0; i < numDims; i++)
        desc->dims[i] = dims[i];
    return desc;
}

void aclDestroyTensorDesc(const aclTensorDesc *desc)
{
    g_free((aclTensorDesc *)desc);
}

aclDataType aclGetTensorDescType(const aclTensorDesc *desc)
{
    return desc ? desc->dtype : ACL_DT_UNDEFINED;
}

aclFormat aclGetTensorDescFormat(const aclTensorDesc *desc)
{
    return desc ? desc->format : ACL_FORMAT_UNDEFINED;
}

size_t aclGetTensorDescElementCount(const aclTensorDesc *desc)
{
    if (!desc)
        return 0;
    size_t elements = 1;
    for (size_t i = 0; i < aclGetTensorDescNumDims(desc); i++)
        if (desc->dims[i] < 0 || !g_size_checked_mul(&elements, elements, desc->dims[i]))
            return 0;
    return elements;
}

size_t aclGetTensorDescSize(const aclTensorDesc *desc)
{
    return aclGetTensorDescElementCount(desc) * aclDataTypeSize(aclGetTensorDescType(desc));
}

size_t aclGetTensorDescNumDims(const aclTensorDesc *desc)
{
    return desc ? desc->rank : 0;
}

int64_t aclGetTensorDescDim(const aclTensorDesc *desc, size_t index)
{
    return desc && index < desc->rank ? desc->dims[index] : -1;
}

aclError aclGetTensorDescDimV2(const aclTensorDesc *desc, size_t index, int64_t *dimSize)
{
    if (!desc || !dimSize)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    if (index >= desc->rank)
        return STATUS_FAIL(ACL_ERROR_INVALID_PARAM, "The tensor has no dimension %zu.",
                           "张量没有第 %zu 维。", index);
    *dimSize = desc->dims[index];
    return ACL_SUCCESS;
}

aclDataBuffer *aclCreateDataBuffer(void *data, size_t size)
{
    aclDataBuffer *buffer = handle_new(sizeof *buffer);
    *buffer = (aclDataBuffer){data, size};
    return buffer;
}

aclError aclDestroyDataBuffer(const aclDataBuffer *buffer)
{
    return handle_free(buffer, __func__);
}

void *aclGetDataBufferAddr(const aclDataBuffer *buffer)
{
    return buffer ? buffer->data : NULL;
}

uint32_t aclGetDataBufferSize(const aclDataBuffer *buffer)
{
    return (uint32_t)aclGetDataBufferSizeV2(buffer);
}

size_t aclGetDataBufferSizeV2(const aclDataBuffer *buffer)
{
    return buffer ? buffer->size : 0;
}
