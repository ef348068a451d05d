/* A kernel as npu-cc leaves it. The compiler lays these out itself, so every member is one word. */
#ifndef NPUPOOL_PROGRAM_H
#define NPUPOOL_PROGRAM_H

#include "device.h"

/* A binary exports each of its programs under this prefix and the kernel's name. */
#define NPU_PROGRAM_PREFIX "npupool_program_"
/* The kernel that npu-opbuild writes around a framework project's own. */
#define NPU_OPERATOR_KERNEL "npupool_operator"

struct npu_parameter {
    const char *name;
    uint64_t size;
    uint64_t is_pointer;
};

/* What KERNEL_TASK_TYPE says. */
struct npu_keyed_kind {
    uint64_t tiling_key;
    uint64_t kind;
};

struct npu_program {
    const char *name;
    /* Each reads the launch's `values`, and calls the kernel as that kind of core has it. */
    void (*vector_entry)(void);
    void (*cube_entry)(void);
    /* Its variables and constants. Both are NULL in `cpu` mode, whose code is not confined. */
    uint8_t *data_start, *data_end;
    void (*const *callbacks)(void); /* All that the model may call back. Ends with NULL. */
    const struct npu_parameter *parameters;
    uint64_t parameter_count;
    const struct npu_keyed_kind *keyed_kinds;
    uint64_t keyed_kind_count;
    uint64_t kind; /* An npu_kernel_kind, for every other tiling key. */
    /* 1 if the last argument is a workspace that starts with the system's part, and so on; or 0. */
    uint64_t workspace_from_end;
    uint64_t syncs_manually;
};

static inline enum npu_kernel_kind npu_program_kind(const struct npu_program *program,
                                                    uint64_t tiling_key)
{
    uint64_t kind = program->kind;
    for (uint64_t i = 0; i < program->keyed_kind_count; i++)
        if (program->keyed_kinds[i].tiling_key == tiling_key)
            kind = program->keyed_kinds[i].kind;
    return (enum npu_kernel_kind)(kind % (NPU_KERNEL_MIX_1_2 + 1));
}

#endif
