/* Usage: main FORM FAULT. Prints the chip, the status and y. cpu mode has only one form. */
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "acl/acl.h"
#include "scale.h"

constexpr uint32_t BLOCKS = 4, PER_BLOCK = 32, COUNT = BLOCKS * PER_BLOCK;
constexpr size_t BYTES = COUNT * sizeof(float);
static ScaleTiling tiling = {PER_BLOCK, 3.0F};
static float shift = 0.5F;

#ifdef ASCENDC_CPU_DEBUG
#include "kernel_operator.h"
#include "tikicpulib.h"
extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, float shift, int32_t fault,
                                            ScaleTiling tiling);

static int run(const char *, int32_t fault, float *values)
{
    uint8_t *x = (uint8_t *)AscendC::GmAlloc(BYTES);
    uint8_t *y = (uint8_t *)AscendC::GmAlloc(BYTES);
    memcpy(x, values, BYTES);
    shift = half(0.25) + half(0.25); /* Allowed on the host, even under -Werror. */
    AscendC::SetKernelMode(KernelMode::AIV_MODE);
    ICPU_RUN_KF(scale, BLOCKS, x, y, shift, fault, tiling);
    memcpy(values, y, BYTES);
    AscendC::GmFree(x);
    AscendC::GmFree(y);
    return 0;
}
#else
#if __has_include("aclrtlaunch_scale.h")
#include "aclrtlaunch_scale.h"
#endif
void scale_do(uint32_t blocks, void *stream, uint8_t *x, uint8_t *y, float shift, int32_t fault,
              ScaleTiling tiling);

static int launch_from_file(aclrtStream stream, void *x, void *y, int32_t fault, bool is_complete)
{
    aclrtBinHandle binary = nullptr;
    aclrtFuncHandle function = nullptr;
    aclrtArgsHandle arguments = nullptr;
    aclrtParamHandle parameter;
    aclrtBinaryLoadFromFile("out/fatbin/binary/binary.o", nullptr, &binary);
    aclrtBinaryGetFunction(binary, "scale", &function);
    aclrtKernelArgsInit(function, &arguments);
    aclrtKernelArgsAppend(arguments, &x, sizeof x, &parameter);
    aclrtKernelArgsAppend(arguments, &y, sizeof y, &parameter);
    aclrtKernelArgsAppend(arguments, &shift, sizeof shift, &parameter);
    aclrtKernelArgsAppend(arguments, &fault, sizeof fault, &parameter);
    if (is_complete)
        aclrtKernelArgsAppend(arguments, &tiling, sizeof tiling, &parameter);
    aclrtKernelArgsFinalize(arguments);
    int status = aclrtLaunchKernelWithConfig(function, BLOCKS, stream, nullptr, arguments, nullptr);
    aclrtBinaryUnLoad(binary);
    return status;
}

static int run(const char *form, int32_t fault, float *values)
{
    aclrtStream stream;
    uint8_t *x, *y;
    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    aclrtMalloc((void **)&x, BYTES, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc((void **)&y, BYTES, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(x, BYTES, values, BYTES, ACL_MEMCPY_HOST_TO_DEVICE);
    int status = 0;
    if (!strcmp(form, "chevrons"))
        scale_do(BLOCKS, stream, x, y, shift, fault, tiling);
#ifdef ACLRT_LAUNCH_KERNEL
    else if (!strcmp(form, "macro"))
        status = ACLRT_LAUNCH_KERNEL(scale)(BLOCKS, stream, x, y, shift, fault, &tiling);
#endif
    else
        status = launch_from_file(stream, x, y, fault, !strcmp(form, "file"));
    status = status ? status : aclrtSynchronizeStream(stream);
    aclrtMemcpy(values, BYTES, y, BYTES, ACL_MEMCPY_DEVICE_TO_HOST);
    return status;
}
#endif

int main(int, char **argv)
{
    float values[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        values[i] = i;
    int status = run(argv[1], atoi(argv[2]), values);
    printf("%s %d", aclrtGetSocName(), status);
    for (float value : values)
        printf(" %g", value);
    return 0;
}
