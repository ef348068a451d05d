#include "kernels/model/check/pending.h"

#include "kernels/model/check/origins.h"
#include "kernels/model/check/place.h"

void pending_mark(const struct call *call, const struct npu_tensor *result, uint64_t count)
{
    struct operand operand = operand_of_elements(result, ACCESS_WRITE, count);
    struct footprint place = {&operand, operand_extent(&operand),
                              .tensor = tensors_find(result->address)};
    if (!place.tensor || !range_holds(place.tensor->range, place.extent))
        return;
    struct instruction instruction = {NPU_OP_Fixpipe, NPU_PIPE_FIX, .site = call->site};
    struct step step = {call->core, &instruction, .count = 0};
    struct message *message;
    range_map_set(
        &place.tensor->contents, place.extent,
        origins_count(&step, &place, place.extent, FINDING_MISUSE, SEVERITY_ERROR, &message));
    MESSAGE_AT(
        message, place_in_tensor(place.tensor, place.extent),
        "This asynchronous %2$s may not have written %1$s when the kernel reads there. Ask it "
        "for a wait, and call Wait%2$s before reading.",
        "核函数读取%1$s时，这次异步的 %2$s 可能还没有写完。请在调用时要求等待，并在读取之前调用 Wait%2$s。",
        call->name);
}
