#include "kernels/model/check/doubts.h"

#include "kernels/model/check/bounds.h"
#include "kernels/model/check/place.h"
#include "kernels/model/check/races.h"
#include "kernels/model/check/state.h"

struct range_map *doubts_contents(const struct step *step, const struct footprint *footprint)
{
    enum npu_memory memory = footprint->operand->tensor.memory;
    if (memory == NPU_GLOBAL)
        return footprint->tensor ? &footprint->tensor->contents : NULL;
    bool is_unseen = step->core->uses_local_pointers && !core_is_confined(step->core);
    return is_unseen ? NULL : &step->core->checks->contents[memory];
}

bool doubts_surely_none(const struct step *step, const struct footprint *footprint)
{
    const struct range_map *contents = doubts_contents(step, footprint);
    return !contents || (range_map_surely_holds(contents, footprint->extent, CONTENT_SOUND) &&
                         range_holds(footprint->bounds, footprint->extent) &&
                         !(footprint->tensor && footprint->tensor->writers.pages));
}

/* Kernels mostly get away with it, so this counts only under poison. An output shows its own. */
bool doubts_may_be_nan(const struct step *step, uint64_t content)
{
    const struct origin *origin = origins_get(content);
    return step->core->is_poisoned && !step->core->registers.saturates && origin &&
           origin->kind == FINDING_UNINITIALIZED &&
           !(origin->tensor && origin->tensor->is_poisoned) &&
           elements_are_floats(step->instruction->operands[1].tensor.dtype);
}

static uint64_t read_blank_global(const struct step *step, const struct footprint *footprint,
                                  struct range range)
{
    const struct global_tensor *tensor = footprint->tensor;
    if (!tensor->is_watched && !tensor_holds_filler(tensor, range))
        return CONTENT_SOUND;
    /* A project's own test may count on new memory being zeros, as a card's often is. */
    bool is_certain =
        tensor->is_poisoned || (tensor->is_watched && tensor->role == NPU_ARGUMENT_WORKSPACE);
    struct message *message;
    uint64_t content = origins_count(step, footprint, range, FINDING_UNINITIALIZED,
                                     is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, &message);
    if (step_is_atomic(step))
        MESSAGE_AT(message, place_of(step, footprint, range),
                   "An atomic store combines with %s, which nothing has written. Clear them "
                   "first, then call SyncAll.",
                   "原子写入要与%s做运算，但这些字节从未被写入。请先将其清零，再调用 SyncAll。");
    else
        MESSAGE_AT(message, place_of(step, footprint, range),
                   "%2$s reads %1$s, which nothing has written. An output or a workspace starts "
                   "with whatever was there, so write it first.",
                   "%2$s 读取了%1$s，但这些字节从未被写入。输出和 workspace 的初始内容是不确定的，"
                   "请先写入。",
                   step_name(step));
    return content;
}

static uint64_t read_blank_local(const struct step *step, const struct footprint *footprint,
                                 struct range range)
{
    /* In `cpu` mode the kernel may have written beside a reference that `tensor(i)` gave. */
    if (!core_is_confined(step->core) &&
        (range.start[0] != GARBAGE_BYTE || range.end[-1] != GARBAGE_BYTE))
        return CONTENT_SOUND;
    struct message *message;
    uint64_t content =
        origins_count(step, footprint, range, FINDING_UNINITIALIZED, SEVERITY_ERROR, &message);
    MESSAGE_AT(message, place_of(step, footprint, range),
               "%2$s reads %1$s, which nothing has written. Fill them first, with DataCopy or "
               "Duplicate, or check the element counts.",
               "%2$s 读取了%1$s，但这些字节从未被写入。请先用 DataCopy 或 Duplicate 填充，"
               "或检查元素个数。",
               step_name(step));
    return content;
}

/* Reading back an overflow is not a second fault, so the write keeps the blame. */
static void add_excess(GArray *doubts, const struct step *step, const struct footprint *footprint,
                       struct piece excess)
{
    if (range_bytes(excess.range) == 0)
        return;
    struct piece held = {0};
    if (!footprint->tensor &&
        range_map_next(doubts_contents(step, footprint), excess.range, &held)) {
        const struct origin *origin = origins_get(held.value);
        if (origin && origin->kind == FINDING_OUT_OF_BOUNDS)
            excess.value = held.value;
    }
    g_array_append_val(doubts, excess);
}

void doubts_find(GArray *doubts, const struct step *step, const struct footprint *footprint,
                 struct range range)
{
    const struct range_map *contents = doubts_contents(step, footprint);
    if (!contents)
        return;
    for (struct piece piece = {0}; range_map_next(contents, range, &piece);) {
        struct piece doubt = piece;
        if (piece.value == CONTENT_BLANK)
            doubt.value = footprint->tensor ? read_blank_global(step, footprint, piece.range)
                                            : read_blank_local(step, footprint, piece.range);
        if (doubt.value != CONTENT_SOUND)
            g_array_append_val(doubts, doubt);
    }
    if (footprint->tensor)
        races_find_in_read(doubts, step, footprint, range);
    for (int side = 0; side < 2 && !range_holds(footprint->bounds, range); side++)
        add_excess(doubts, step, footprint, bounds_excess(step, footprint, range, side));
}
