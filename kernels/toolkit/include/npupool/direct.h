/* How a program launches its own kernels. libascendcl implements this, and launch.h calls it. */
#ifndef NPUPOOL_DIRECT_H
#define NPUPOOL_DIRECT_H

#include "npupool/program.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A kernel that the host's compiler built, as ICPU_RUN_KF knows it. */
struct npu_kernel {
    const char *name;
    const char *arguments; /* The caller's expressions, with commas between. */
    enum npu_kernel_kind kind;
    uint64_t tiling_key;
};

struct npu_kernel_call {
    uint32_t blocks;
    void (*entry)(void *context);
    void *context;
    void *const *pointers; /* Each argument that is a pointer. For the others, NULL. */
    size_t argument_count;
};

/* A launch runs the kernel at once. The next synchronisation reports its fault. */
void npu_kernel_launch(const struct npu_kernel *kernel, const struct npu_kernel_call *call);

/* Asks for this thread's next call of a kernel to be a launch. */
void npu_program_configure(uint32_t blocks);
/* What a kernel's stub does, with the address of each argument. Returns false if it is no launch.
 */
bool npu_program_call(const struct npu_program *program, const void *const *arguments);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
