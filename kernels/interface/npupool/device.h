/* The CPU model as host code sees it: one device with global memory, on which kernels launch. */
#ifndef NPUPOOL_DEVICE_H
#define NPUPOOL_DEVICE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The chip that the device models: NPUPOOL_SOC, else the one given here first, else a 910B1. */
void npu_prefer_soc(const char *spelling);
/* Names the chip that the program was built for. Given a family, NPUPOOL_SOC may choose in it. */
void npu_require_soc(const char *name);
const char *npu_soc_name(void);

/* Allocates as aclrtMalloc does, with its padding. Returns NULL when memory runs out. */
void *npu_global_alloc(size_t size);
int npu_global_free(void *address);
/* Tells whether the range lies in one allocation, padding included. */
int npu_global_contains(const void *address, size_t size);
/* Records that the host has written these bytes. */
void npu_global_written(void *address, size_t size);
/* The host is copying these bytes back, so it hears of any that no kernel wrote. */
void npu_global_read(const void *address, size_t size);

enum npu_argument_role {
    NPU_ARGUMENT_UNKNOWN,
    NPU_ARGUMENT_INPUT,
    NPU_ARGUMENT_OUTPUT,
    NPU_ARGUMENT_WORKSPACE,
    NPU_ARGUMENT_TILING,
};

/* What the launcher knows of a kernel's argument. It gives findings their names and ranges. */
struct npu_argument {
    const char *name;
    void *address;
    size_t size;
    enum npu_argument_role role;
    int dtype;
};

enum npu_kernel_kind {
    NPU_KERNEL_VECTOR,
    NPU_KERNEL_CUBE,
    NPU_KERNEL_MIX_1_1,
    NPU_KERNEL_MIX_1_2,
};

/* One argument of a kernel, as its parameter's type has it. */
struct npu_kernel_value {
    const void *bytes;
    size_t size;
};

struct npu_launch {
    const char *kernel_name;
    /* Calls the kernel once, for the current block. A launch with a `program` has neither. */
    void (*entry)(void *context);
    void *context;
    enum npu_kernel_kind kind;
    uint32_t blocks;
    uint64_t tiling_key;
    void *system_workspace;
    void *user_workspace;
    const struct npu_argument *arguments;
    size_t argument_count;
    bool syncs_manually;               /* The kernel was compiled with --cce-auto-sync=off. */
    const char *operator_type;         /* NULL for a direct call. */
    const struct npu_program *program; /* NULL for a kernel that the host's compiler built. */
    const struct npu_kernel_value *values;
    size_t value_count;
};

/* Runs the kernel to its end. Returns -1 if a fault stopped it, which a finding then explains. */
int npu_launch(const struct npu_launch *launch);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
