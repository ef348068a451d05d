#include "kernels/model/routines/use.h"

#include "common/dtype.h"
#include "kernels/interface/npupool/routine_room.h"
#include "kernels/model/api/chip_rules.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/range_map.h"

static struct range range_of(struct part part)
{
    if (!part.tensor || !part.tensor->address)
        return (struct range){0};
    uint64_t bytes = MIN(part.count, MEMORY_SPACING) * tensor_element_bytes(part.tensor);
    return (struct range){part.tensor->address, part.tensor->address + bytes};
}

uint64_t use_shared_bytes(struct part a, struct part b)
{
    return range_bytes(range_overlap(range_of(a), range_of(b)));
}

static void check_part(const struct call *call, struct part part)
{
    if (!part.tensor)
        return;
    handles_check_tensor(call, part.tensor);
    const struct dtype_traits *type = dtype_traits(part.tensor->dtype);
    handles_require(call, type && type->size * 8 == part.tensor->element_bits);
    if (part.count == 0 || !part.tensor->address)
        return;
    REQUIRE(call, ROUTINE_MEMORY, part.tensor->memory == NPU_UB, 0);
    REQUIRE(call, ROUTINE_ALIGNMENT, (uintptr_t)part.tensor->address % BLOCK_BYTES == 0,
            (uintptr_t)part.tensor->address % BLOCK_BYTES);
}

static void check_sharing(const struct call *call, const struct use *use)
{
    for (size_t result = 0; use->sharing != SHARES_ALL && result < USE_TENSOR_LIMIT; result++) {
        for (size_t source = use->sharing == SHARES_FIRST && result == 0; source < USE_TENSOR_LIMIT;
             source++) {
            uint64_t shared = use_shared_bytes(use->results[result], use->sources[source]);
            REQUIRE(call, ROUTINE_OVERLAP, shared == 0, shared);
        }
    }
}

static uint64_t bytes_shared_with_operands(const struct use *use, struct part room)
{
    uint64_t shared = 0;
    for (size_t i = 0; i < USE_TENSOR_LIMIT; i++)
        shared = MAX(shared, MAX(use_shared_bytes(room, use->results[i]),
                                 use_shared_bytes(room, use->sources[i])));
    return shared;
}

static struct npu_room_need room_needed(const struct core *core, const struct use *use,
                                        bool reuses_source)
{
    uint32_t size = tensor_element_bytes(use->typed);
    if (use->fixed_room_bytes)
        return (struct npu_room_need){0, use->fixed_room_bytes, true};
    if (core->soc->family->core == SOC_CORE_950)
        return (struct npu_room_need){
            0, npu_room_on_950(use->routine, size, reuses_source, use->rows, use->count), true};
    if (use->room_bytes)
        return (struct npu_room_need){0, reuses_source ? 0 : use->room_bytes, true};
    return npu_room_needed(use->routine, size, reuses_source, use->count);
}

/*
 * A card cuts the space into as many tensors as it needs, and works in passes of their length. So
 * only the first of those is surely written, and only a space without a block for each surely
 * fails.
 */
static void take_room(const struct steps *steps, struct npu_routine_options options,
                      const struct use *use)
{
    const struct call *call = CALL_OF(steps);
    const struct local_memory *buffer = &call->core->memories[NPU_UB];
    uint32_t taken = MIN(buffer->allocated, buffer->size);
    struct npu_tensor start = {.address = buffer->base + taken, .memory = NPU_UB};
    if (options.room) {
        check_part(call, (struct part){options.room, options.room_bytes});
        start = *options.room;
    } else if (!call->core->open_pipe) {
        return;
    }
    start = tensor_as(start, NPU_UINT8);
    struct part room = {&start, options.room ? options.room_bytes : buffer->size - taken};
    struct npu_room_need need = room_needed(call->core, use, options.reuses_source);
    uint64_t least = options.needs_no_room || use->count == 0 ? 0 : need.least_bytes;
    uint64_t fatal = need.is_by_rows ? least / 2 : least * BLOCK_BYTES / REPEAT_BYTES;
    if (options.room)
        REQUIRE(call, ROUTINE_ROOM_GIVEN, room.count >= fatal, room.count, least);
    else
        REQUIRE(call, ROUTINE_ROOM_LEFT, room.count >= fatal, room.count, least);
    REQUIRE(call, ROUTINE_ROOM_LEAST, room.count >= least, room.count, least);

    uint64_t first_tensor =
        MIN(use->count * tensor_element_bytes(use->typed), room.count / MAX(need.tensors, 1));
    struct part written = {&start, least == 0     ? 0
                                   : need.tensors ? first_tensor
                                                  : MIN(first_tensor, least)};
    uint64_t shared = bytes_shared_with_operands(use, written);
    REQUIRE(call, ROUTINE_ROOM_OVERWRITES, shared == 0 || use->may_work_in_source, shared);
    shared = options.room ? bytes_shared_with_operands(use, room) : 0;
    REQUIRE(call, ROUTINE_ROOM_OVERLAP, shared == 0, shared);
    if (!use->overwrites_room_itself && !use->may_work_in_source && written.count > 0)
        instruction_overwrite(call->core, call->site, call->name, &start, written.count);
}

bool use_begin(struct steps *steps, struct npu_site site, struct npu_routine_options options,
               const struct use *use)
{
    struct call call = call_begin(site, "AscendC");
    if (!call.core->is_vector)
        return false;
    handles_require(&call, (unsigned)use->routine < NPU_ROUTINE_COUNT && use->typed);
    call.name = chip_rules_routine_name(use->routine);
    check_part(&call, (struct part){use->typed, 0});
    *steps = steps_begin(site, use->routine, use->typed->dtype, use->count);
    for (size_t i = 0; i < USE_TENSOR_LIMIT; i++) {
        check_part(&call, use->results[i]);
        check_part(&call, use->sources[i]);
    }
    check_sharing(&call, use);
    take_room(steps, options, use);
    return true;
}

void use_end(const struct steps *steps, struct npu_routine_options options, const struct use *use)
{
    const struct core *core = scheduler_core();
    struct part source = use->sources[0];
    if (options.reuses_source && !options.needs_no_room && source.tensor &&
        room_needed(core, use, true).least_bytes < room_needed(core, use, false).least_bytes &&
        use_shared_bytes(source, use->results[0]) == 0)
        instruction_overwrite(scheduler_core(), steps->site, steps->routine, source.tensor,
                              MIN(use->count * tensor_element_bytes(source.tensor),
                                  use->room_bytes ? BLOCK_BYTES : UINT64_MAX));
}

void use_require_rows(const struct steps *steps, const struct npu_tensor *tensor,
                      struct npu_rows rows)
{
    const struct call *call = CALL_OF(steps);
    uint32_t padded = tensor_padded_length(tensor, rows.stride);
    REQUIRE(call, ROUTINE_ROW_LENGTH, rows.length <= rows.stride, rows.length, rows.stride);
    REQUIRE(call, ROUTINE_ROW_STARTS, rows.stride == padded || rows.count <= 1, rows.stride,
            padded);
    REQUIRE(call, ROUTINE_ROW_BLOCKS, rows.stride == padded && !rows.was_ragged, rows.length,
            padded);
}
