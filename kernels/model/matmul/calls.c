/*
 * The calls of a Matmul object. An asynchronous product is made at once too, but nothing orders it
 * before what its caller does next, so a kernel that does not wait for it has a race.
 */
#include "kernels/model/api/handles.h"
#include "kernels/model/machine/global_memory.h"
#include "kernels/model/machine/scheduler.h"
#include "kernels/model/matmul/order.h"
#include "kernels/model/matmul/products.h"

enum {
    /* The messages between one block's cores. */
    LEAST_SYSTEM_WORKSPACE_BYTES = 16 * 1024,
};

bool npu_matmul_is_bystander(bool cube_only)
{
    struct core *core = scheduler_core();
    if (cube_only)
        return !core->is_cube;
    core->drives_cube = !core->is_cube;
    return !core->is_vector && core->launch->kind != NPU_KERNEL_CUBE;
}

/* From this address to the end of its allocation. Memory of the host's has no known end. */
static uint64_t bytes_from(const uint8_t *address)
{
    const struct allocation *allocation = global_memory_find_allocation(address);
    if (!allocation)
        return address ? UINT64_MAX : 0;
    return MAX(allocation->start + allocation->padded_size - address, 0);
}

void npu_matmul_register(struct npu_site site, uint64_t workspace, uint32_t objects)
{
    struct call call = call_begin(site, "REGIST_MATMUL_OBJ");
    const struct core *core = call.core;
    if (!products_are_served(core))
        return;
    /* A launch that names no workspace leaves the model no way to tell whether it has one. */
    bool is_missing = core->launch->operator_type && !core->launch->system_workspace;
    uint64_t bytes = is_missing ? 0 : bytes_from(GSIZE_TO_POINTER(workspace));
    uint64_t wanted = (uint64_t)core->soc->family->system_workspace_mib << 20;
    REQUIRE(&call, MATMUL_NO_WORKSPACE, bytes >= LEAST_SYSTEM_WORKSPACE_BYTES, bytes);
    REQUIRE(&call, MATMUL_SMALL_WORKSPACE, bytes >= wanted, bytes, wanted);
    REQUIRE(&call, MATMUL_BEFORE_BUFFERS, core->memories[NPU_UB].allocated == 0, 0);
    REQUIRE_RANGE(&call, MATMUL_OBJECTS, objects);
}

void npu_matmul_restart(struct npu_site site, struct npu_matmul *matmul)
{
    struct call call = call_within(site, "Matmul");
    handles_check_memory(&call, matmul, sizeof *matmul);
    products_restart(matmul);
}

void npu_matmul_wait(struct npu_site site)
{
    products_await(call_begin(site, "Matmul").core, site);
}

bool npu_matmul_iterate(struct npu_site site, struct npu_matmul *matmul, bool accumulates,
                        const struct npu_tensor *given_sum)
{
    struct object object;
    object_open(&object, site, "Iterate", matmul);
    const struct npu_matmul *state = &object.state;
    if (given_sum) {
        handles_check_tensor(&object.call, given_sum);
        REQUIRE(&object.call, MATMUL_OWN_SUM,
                !products_are_served(object.call.core) && given_sum->memory == NPU_L0C &&
                    given_sum->element_bits == 32,
                0);
    }
    REQUIRE(&object.call, MATMUL_PARTIAL_SUM,
            !accumulates || given_sum ||
                (state->single.m <= state->tiling.baseM && state->single.n <= state->tiling.baseN),
            state->single.m, state->single.n);
    struct npu_tensor sum = given_sum ? *given_sum : (struct npu_tensor){0};
    bool has_tile = products_iterate(&object, accumulates, given_sum ? &sum : NULL);
    object_close(&object);
    return has_tile;
}

bool npu_matmul_run_ahead(struct npu_site site, struct npu_matmul *matmul,
                          const struct npu_tensor *workspace)
{
    struct object object;
    object_open(&object, site, "Iterate", matmul);
    struct npu_matmul *state = &object.state;
    if (!state->is_running_ahead) {
        uint64_t bytes = (uint64_t)MAX(state->single.m, 0) * MAX(state->single.n, 0) *
                         tensor_element_bytes(workspace);
        if (workspace->address)
            REQUIRE(&object.call, MATMUL_RESULT_WORKSPACE_SIZE,
                    bytes_from(workspace->address) >= bytes, bytes_from(workspace->address), bytes);
        products_restart(state);
        products_request(&object);
        state->is_running_ahead = true;
        state->has_result_workspace = workspace->address != NULL;
    }
    int32_t number = order_next(state, state->promised_tiles);
    state->promised_tiles = MAX(state->promised_tiles, number + 1);
    object_close(&object);
    return number >= 0;
}

void npu_matmul_take_tile(struct npu_site site, struct npu_matmul *matmul,
                          const struct npu_matmul_output *given)
{
    struct object object;
    object_open(&object, site, "GetTensorC", matmul);
    struct npu_matmul_output output = object_output(&object, given);
    if (object.state.is_running_ahead && output.tensor.memory == NPU_UB)
        REQUIRE(&object.call, MATMUL_RESULT_WORKSPACE, object.state.has_result_workspace, 0);
    products_take_tile(&object, &output);
    object_close(&object);
}

uint64_t npu_matmul_park_tile(struct npu_site site, struct npu_matmul *matmul,
                              const struct npu_matmul_output *workspace)
{
    struct object object;
    object_open(&object, site, "GetTensorC", matmul);
    const struct npu_matmul *state = &object.state;
    struct npu_matmul_output output = object_output(&object, workspace);
    REQUIRE(&object.call, MATMUL_RESULT_WORKSPACE, output.tensor.address != NULL, 0);
    uint64_t offset = (uint64_t)(state->tile - state->is_tile_waiting) * state->tiling.baseM *
                      state->tiling.baseN;
    output.tensor = tensor_advanced(&output.tensor, offset);
    output.is_sequential = true;
    products_take_tile(&object, &output);
    object_close(&object);
    return offset;
}

void npu_matmul_ask(struct npu_site site, struct npu_matmul *matmul,
                    const struct npu_matmul_request *given)
{
    struct object object;
    struct npu_matmul_request request = *given;
    object_open(&object, site, request.is_batch ? "IterateBatch" : "IterateAll", matmul);
    object.is_asynchronous = request.is_asynchronous;
    struct npu_matmul_output output = object_output(&object, &request.output);
    if (request.is_batch)
        products_batch(&object, &output, request.left_count, request.right_count);
    else
        products_all(&object, &output);
    object_close(&object);
}
