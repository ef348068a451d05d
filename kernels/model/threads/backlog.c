#include "kernels/model/threads/backlog.h"

#include "kernels/model/machine/global_memory.h"
#include "kernels/model/threads/crew.h"
#include "kernels/model/threads/loans.h"

enum {
    /* More would only wait for the launching thread. */
    THREAD_LIMIT = 8,
    /* Handing an instruction over costs as much as computing about this many bytes. */
    HANDOVER_BYTES = 2048,
    FIRST_PATIENCE_BYTES = 4 << 20,
};

/* Launches run one at a time. */
static struct {
    size_t core_count;
    struct crew *crew; /* NULL while instructions are executed at once. */
    /* Threads start when they would have gained this much, which doubles each time they stop. */
    int64_t forgone_bytes, patience_bytes;
} backlog;

void backlog_begin_launch(size_t core_count)
{
    backlog.core_count = core_count;
    backlog.forgone_bytes = 0;
    backlog.patience_bytes = FIRST_PATIENCE_BYTES;
}

void backlog_settle(void)
{
    if (!backlog.crew)
        return;
    crew_finish(g_steal_pointer(&backlog.crew));
    loans_return_all();
    backlog.forgone_bytes = 0;
    backlog.patience_bytes *= 2;
}

bool backlog_mends_fault(const void *address)
{
    if (!loans_hold(address))
        return false;
    backlog_settle();
    return true;
}

/* These reach memory only through their operands, and of the core's state change only `reduced`. */
static bool is_self_contained(enum npu_operation operation)
{
    switch (operation) {
    case NPU_OP_Brcb:
    case NPU_OP_Transpose:
    case NPU_OP_Nd2Nz:
    case NPU_OP_LoadDataWithTranspose:
    case NPU_OP_Mmad:
    case NPU_OP_Fixpipe:
        return true;
    default:
        return OPERATIONS[operation].flow == FLOW_LANES ||
               OPERATIONS[operation].flow == FLOW_REDUCES;
    }
}

G_GNUC_NO_INLINE static void start_crew(void)
{
    const char *wish = g_getenv("NPUPOOL_THREADS");
    uint64_t threads = wish ? g_ascii_strtoull(wish, NULL, 10) : g_get_num_processors();
    threads = MIN(MIN(threads, THREAD_LIMIT), backlog.core_count);
    backlog.crew = threads > 1 ? crew_new(threads, backlog.core_count) : NULL;
    if (!backlog.crew)
        backlog.patience_bytes = INT64_MAX;
}

static void count_forgone_gain(const struct instruction *instruction)
{
    /* A reduction's work is in its source. */
    const struct operand *work = &instruction->operands[instruction->operand_count > 1];
    int64_t gain = (int64_t)(work->elements * work->tensor.element_bits / 8) - HANDOVER_BYTES;
    backlog.forgone_bytes = MAX(backlog.forgone_bytes + gain, 0);
    if (backlog.forgone_bytes >= backlog.patience_bytes)
        start_crew();
}

static struct range home_of(const struct core *core, const struct npu_tensor *tensor)
{
    if (tensor->memory != NPU_GLOBAL) {
        const struct local_memory *local = &core->memories[tensor->memory];
        return (struct range){local->base, local->base + local->size};
    }
    const struct allocation *allocation = global_memory_find_allocation(tensor->address);
    return allocation
               ? (struct range){allocation->start, allocation->start + allocation->padded_size}
               : (struct range){0};
}

/* Returns NULL if another thread cannot be given the operand now. */
static const struct loan *borrow(const struct core *core, const struct operand *operand)
{
    struct range home = home_of(core, &operand->tensor);
    if (range_bytes(home) == 0 || !range_holds(home, operand_extent(operand)))
        return NULL;
    struct loan *loan = loans_take(home);
    bool is_shared = operand->tensor.memory == NPU_GLOBAL;
    return loan && (!is_shared || loan_claim(loan, operand, core->index)) ? loan : NULL;
}

G_GNUC_NO_INLINE static bool hand_over(struct core *core, const struct instruction *instruction,
                                       struct inspection inspection)
{
    ptrdiff_t shifts[OPERAND_LIMIT] = {0};
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct loan *loan = borrow(core, &instruction->operands[i]);
        if (!loan) {
            backlog_settle();
            return false;
        }
        shifts[i] = loan->shift;
    }
    struct order *order = crew_add(backlog.crew, core);
    order->instruction = *instruction;
    order->inspection = inspection;
    order->registers = core->registers;
    order->block = core->block;
    for (size_t i = 0; i < instruction->operand_count; i++)
        order->instruction.operands[i].tensor.address += shifts[i];
    return true;
}

bool backlog_takes(struct core *core, const struct instruction *instruction,
                   struct inspection inspection)
{
    if (!is_self_contained(instruction->operation))
        return false;
    if (backlog.crew)
        return hand_over(core, instruction, inspection);
    count_forgone_gain(instruction);
    return false;
}
