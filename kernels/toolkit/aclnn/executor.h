/* One prepared call of an operator. */
#ifndef TOOLKIT_ACLNN_EXECUTOR_H
#define TOOLKIT_ACLNN_EXECUTOR_H

#include "common/json.h"
#include "kernels/toolkit/aclnn/value.h"
#include "kernels/toolkit/include/npupool/executor.h"

/* One declared input or output, and what the caller gave for it. */
struct operand {
    const cJSON *declaration;
    const char *name;
    bool is_output;
    const struct value *value; /* The caller's own, so valid only while the call is prepared. */
    struct npu_host_tensor *tensors; /* In the context. */
    void **addresses;                /* NULL for a tensor whose values are still on the host. */
    size_t count;
    const void *initial_element; /* What an output is filled with before the launch, or NULL. */
};

struct aclOpExecutor {
    cJSON *description;
    const char *op_type;
    struct operand *operands; /* The inputs, then the outputs: the kernel's own order. */
    size_t operand_count;
    int variant;
    struct npu_context *context;
    void (*kernel)(void *arguments);
    const int *kernel_kind;
    uint64_t workspace_size;
    bool is_empty; /* No output has an element, so nothing is launched. */
    bool is_repeatable;
};

/* prepare.c: refuses an executor that is null or has ended. */
aclnnStatus executor_check(const aclOpExecutor *executor);

/* variant.c: picks the variant whose types and formats are those of the operands. */
aclnnStatus executor_choose_variant(aclOpExecutor *executor);
/* Returns the chosen entry of the description's `kernels`. */
const cJSON *executor_binary(const aclOpExecutor *executor);
int operand_dtype(const struct operand *operand, int variant);

/* attributes.c: gives the context the caller's attributes, or their defaults. */
aclnnStatus executor_add_attributes(aclOpExecutor *executor, const void *const *arguments);

/* package.c: loads the host library and the chosen kernel. `description` places the package. */
aclnnStatus executor_load_package(aclOpExecutor *executor, const char *description);

#endif
