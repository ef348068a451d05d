/* How a program launches its own kernels. libascendcl implements this, and launch.h calls it. */
#ifndef NPUPOOL_DIRECT_H
#define NPUPOOL_DIRECT_H

#include "device.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct npu_kernel {
    const char *name;
    const char *arguments; /* Their names, or the caller's expressions, with commas between. */
    enum npu_kernel_kind kind;
    uint64_t tiling_key;
    /* 1 if the last argument is a workspace that starts with the system's part, and so on; or 0. */
    unsigned workspace_from_end;
    bool syncs_manually;
};

struct npu_kernel_call {
    uint32_t blocks;
    void (*entry)(void *context);
    void *context;
    /* For each argument that is a pointer, where `entry` will read it. For the others, NULL. */
    void **const *pointers;
    size_t argument_count;
};

/* One argument of a kernel from a binary file, as aclrtKernelArgsAppend was given it. */
struct npu_packed_argument {
    const void *bytes;
    size_t size;
};

/* Such a file exports a function of this type for each kernel. It fails if the arguments misfit. */
#define NPU_PACKED_LAUNCHER_PREFIX "npupool_packed_"
typedef int npu_packed_launcher(uint32_t blocks, const struct npu_packed_argument *arguments,
                                size_t count);

/* Keeps what bisheng read from a kernel's definition, for launches from any file. */
void npu_kernel_register(const struct npu_kernel *kernel);
/* A name that was never registered is taken for a pointer to a kernel, with unnamed arguments. */
struct npu_kernel npu_kernel_find(const char *name);
/* Runs the kernel at once. The next synchronisation reports its fault. */
void npu_kernel_launch(const struct npu_kernel *kernel, const struct npu_kernel_call *call);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
