/* The second half of an aclnn call: lays out the kernel's arguments and launches it. */
#include <inttypes.h>
#include <string.h>

#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/op_call.h"

/* The arguments as the kernel takes them. */
struct packed {
    GPtrArray *pointers;    /* What the kernel is called with. */
    GArray *arguments;      /* What the model is told of them, as `struct npu_argument`. */
    GPtrArray *temporaries; /* Device memory that lasts for this call. */
    bool is_out_of_memory;
};

static void packed_clear(struct packed *packed)
{
    g_ptr_array_unref(packed->pointers);
    g_array_unref(packed->arguments);
    g_ptr_array_unref(packed->temporaries);
}

typedef struct packed packed_t;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(packed_t, packed_clear)

static void *copy_to_device(struct packed *packed, const void *bytes, size_t size)
{
    void *address = size > 0 ? npu_global_alloc(size) : NULL;
    if (!address) {
        packed->is_out_of_memory |= size > 0;
        return NULL;
    }
    g_ptr_array_add(packed->temporaries, address);
    npu_global_written(memcpy(address, bytes, size), size);
    return address;
}

static void describe(struct packed *packed, struct npu_argument argument)
{
    if (argument.address)
        g_array_append_val(packed->arguments, argument);
}

static void fill(char *address, size_t size, const void *element, size_t element_size)
{
    for (size_t offset = 0; offset < size; offset += element_size)
        memcpy(address + offset, element, element_size);
    npu_global_written(address, size);
}

static void *place_tensor(struct packed *packed, const struct operand *operand, size_t index)
{
    const struct npu_host_tensor *tensor = &operand->tensors[index];
    size_t size = tensor_bytes(tensor);
    void *address = operand->addresses[index];
    if (!address && tensor->values)
        address = copy_to_device(packed, tensor->values, size);
    if (operand->initial_element && address)
        fill(address, size, operand->initial_element, aclDataTypeSize(tensor->dtype));

    /* The model takes an output for unwritten, which one that starts with values is not. */
    enum npu_argument_role role = operand->is_output ? NPU_ARGUMENT_OUTPUT : NPU_ARGUMENT_INPUT;
    if (operand->initial_element || operand->is_in_place)
        role = NPU_ARGUMENT_UNKNOWN;
    describe(packed, (struct npu_argument){operand->name, address, size, role, tensor->dtype});
    return address;
}

/*
 * The kernel reads a dynamic operand with ListTensorDesc, from 64-bit words: the offset of the
 * addresses, then each tensor's index and rank in one word and its dimensions, then the addresses.
 */
static void *place_list(struct packed *packed, const struct operand *operand)
{
    g_autoptr(GArray) words = g_array_new(false, true, sizeof(uint64_t));
    g_array_set_size(words, 1);
    for (uint64_t i = 0; i < operand->count; i++) {
        const struct npu_shape *shape = &operand->tensors[i].shape.storage;
        uint64_t head = i << 32 | shape->rank;
        g_array_append_val(words, head);
        g_array_append_vals(words, shape->dims, shape->rank);
    }
    g_array_index(words, uint64_t, 0) = words->len * sizeof(uint64_t);
    for (size_t i = 0; i < operand->count; i++) {
        uint64_t address = (uintptr_t)place_tensor(packed, operand, i);
        g_array_append_val(words, address);
    }
    return copy_to_device(packed, words->data, words->len * sizeof(uint64_t));
}

static void add_operand(struct packed *packed, const struct operand *operand)
{
    void *pointer = NULL;
    if (op_parameter_is_dynamic(operand->declaration))
        pointer = place_list(packed, operand);
    else if (operand->count > 0)
        pointer = place_tensor(packed, operand, 0);
    g_ptr_array_add(packed->pointers, pointer);
}

/* The system's part comes first, so a tiling function that forgets it leaves the kernel nothing. */
static void *add_workspace(struct packed *packed, const struct op_call *call, char *workspace)
{
    size_t system = MIN(call->workspace_size, call->context->platform->system_workspace_bytes);
    void *user = workspace ? workspace + system : NULL;
    describe(packed, (struct npu_argument){"workspace", user, call->workspace_size - system,
                                           NPU_ARGUMENT_WORKSPACE, ACL_UINT8});
    g_ptr_array_add(packed->pointers, user);
    return user;
}

/* A kernel copies its whole struct whatever size the host set, so the whole buffer is given. */
static void add_tiling(struct packed *packed, const struct npu_vector *tiling)
{
    void *address = copy_to_device(packed, tiling + 1, NPU_TILING_CAPACITY);
    describe(packed, (struct npu_argument){"tiling", address, tiling->size, NPU_ARGUMENT_TILING,
                                           ACL_UINT8});
    g_ptr_array_add(packed->pointers, address);
}

aclnnStatus op_call_launch(const struct op_call *call, void *workspace)
{
    if (call->is_empty)
        return ACLNN_SUCCESS;
    g_auto(packed_t) packed = {
        .pointers = g_ptr_array_new(),
        .arguments = g_array_new(false, false, sizeof(struct npu_argument)),
        .temporaries = g_ptr_array_new_with_free_func(free_on_device),
    };
    for (size_t i = 0; i < call->operand_count; i++)
        add_operand(&packed, &call->operands[i]);
    void *user_workspace = add_workspace(&packed, call, workspace);
    add_tiling(&packed, call->context->tiling_data);
    if (packed.is_out_of_memory)
        return STATUS_FAIL(ACLNN_ERR_RUNTIME_ERROR, "There is no memory for the arguments of %s.",
                           "内存不足，无法存放 %s 的参数。", call->op_type);

    g_autofree struct npu_kernel_value *values =
        g_new(struct npu_kernel_value, packed.pointers->len);
    for (guint i = 0; i < packed.pointers->len; i++)
        values[i] = (struct npu_kernel_value){&packed.pointers->pdata[i], sizeof(void *)};
    npu_runtime_launch(&(struct npu_launch){
        .kernel_name = call->description->function,
        .operator_type = call->op_type,
        .program = call->program,
        .values = values,
        .value_count = packed.pointers->len,
        .kind = npu_program_kind(call->program, call->context->tiling_key),
        .blocks = call->context->blocks,
        .tiling_key = call->context->tiling_key,
        .system_workspace = workspace,
        .user_workspace = user_workspace,
        .arguments = (const void *)packed.arguments->data,
        .argument_count = packed.arguments->len,
        .syncs_manually = call->program->syncs_manually,
    });
    return ACLNN_SUCCESS;
}
