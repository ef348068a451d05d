#include "kernels/model/api/signal_spaces.h"

#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/global_memory.h"
#include "kernels/model/threads/backlog.h"

/* Returns false for the host's memory in `cpu` mode, whose size is not known. */
static bool find_room(const struct core *core, const uint8_t *address, int64_t *room)
{
    struct global_region region;
    bool is_known = global_memory_find_region(&region, core->launch, address);
    *room =
        is_known && address >= region.writable.start ? MAX(region.writable.end - address, 0) : 0;
    return is_known || core_is_confined(core) || !address;
}

void signal_spaces_check(const struct call *call, const struct npu_signal_spaces *spaces,
                         int64_t global_slots, int64_t local_slots)
{
    handles_check_tensor(call, spaces->global);
    handles_check_tensor(call, spaces->local);
    handles_require(call, spaces->global->memory == NPU_GLOBAL);
    int64_t needed = global_slots * BLOCK_BYTES, room;
    if (find_room(call->core, spaces->global->address, &room))
        REQUIRE(call, SIGNAL_GLOBAL_SPACE, room >= needed, needed, room);
    needed = local_slots * BLOCK_BYTES;
    room = handles_room(call->core, spaces->local);
    REQUIRE(call, SIGNAL_LOCAL_SPACE, room >= needed, needed, room);
}

void signal_spaces_check_cleared(const struct call *call, const struct npu_signal_spaces *spaces,
                                 int64_t first_slot, int64_t slots)
{
    if (call->core->usage.has_seen_signal_space)
        return;
    call->core->usage.has_seen_signal_space = true;
    struct npu_tensor bytes = *spaces->global;
    bytes.address += first_slot * BLOCK_BYTES;
    bytes.element_bits = 8;
    backlog_await(call->core, NPU_GLOBAL, bytes.address);
    instruction_check(call->core, &(struct instruction){NPU_OP_GetValue,
                                                        NPU_PIPE_S,
                                                        call->site,
                                                        {operand_of_elements(&bytes, ACCESS_READ,
                                                                             slots * BLOCK_BYTES)},
                                                        .operand_count = 1,
                                                        .routine = call->name,
                                                        .route = ROUTE_UNCACHED});
    for (int64_t slot = 0; slot < slots; slot++)
        REQUIRE(call, SIGNAL_SPACE_CLEARED, *(int32_t *)(bytes.address + slot * BLOCK_BYTES) == 0,
                0);
}
