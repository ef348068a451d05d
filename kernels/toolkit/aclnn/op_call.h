/* One prepared call of an operator. */
#ifndef TOOLKIT_ACLNN_OP_CALL_H
#define TOOLKIT_ACLNN_OP_CALL_H

#include "kernels/interface/npupool/program.h"
#include "kernels/toolkit/aclnn/value.h"
#include "kernels/toolkit/description/description.h"
#include "kernels/toolkit/include/npupool/executor.h"

/* One declared input or output, and what the caller gave for it. */
struct operand {
    const struct op_parameter *declaration;
    const char *name;
    bool is_output, is_in_place;
    const struct npu_value *value; /* The caller's own, so valid only while the call is prepared. */
    struct npu_host_tensor *tensors; /* In the context. */
    void **addresses;                /* NULL for a tensor whose values are still on the host. */
    size_t count;
    const void *initial_element; /* What an output is filled with before the launch, or NULL. */
};

struct op_call {
    struct op_description *description;
    const char *op_type;
    struct operand *operands; /* The inputs, then the outputs: the kernel's own order. */
    size_t operand_count;
    int variant;
    struct npu_context *context;
    const struct npu_program *program;
    uint64_t workspace_size;
    bool is_empty; /* No output has an element, so nothing is launched. */
};

/* prepare.c: takes the arguments of npu_executor_prepare. */
aclnnStatus op_call_new(struct op_call **call, const char *description,
                        const void *const *arguments);
aclnnStatus op_call_tile(struct op_call *call);
void op_call_free(struct op_call *call);

typedef struct op_call op_call_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(op_call_t, op_call_free)

/* launch.c: the workspace has at least `workspace_size` bytes. */
aclnnStatus op_call_launch(const struct op_call *call, void *workspace);

/* variant.c: picks the variant whose types and formats are those of the operands. */
aclnnStatus op_call_choose_variant(struct op_call *call);
int operand_dtype(const struct operand *operand, int variant);

/* attributes.c: gives the context the caller's attributes, or their defaults. */
aclnnStatus op_call_add_attributes(struct op_call *call, const void *const *arguments);

/* package.c: loads the host library and the chosen kernel. `description` places the package. */
aclnnStatus op_call_load_package(struct op_call *call, const char *description);

#endif
