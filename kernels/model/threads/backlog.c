#include "kernels/model/threads/backlog.h"

#include "kernels/model/machine/global_memory.h"
#include "kernels/model/threads/claims.h"
#include "kernels/model/threads/crew.h"

enum {
    /* Handing an instruction over costs as much as computing about this many bytes. */
    HANDOVER_BYTES = 2048,
    FIRST_PATIENCE_BYTES = 4 << 20,
};

/* Launches run one at a time. */
static struct {
    size_t core_count;
    instruction_executor *execute;
    struct crew *crew;  /* NULL while instructions are executed at once. */
    GHashTable *claims; /* By allocation, for as long as the crew. */
    /* Threads start when they would have gained this much, which doubles each time they stop. */
    int64_t forgone_bytes, patience_bytes;
} backlog;

void backlog_begin_launch(size_t core_count, instruction_executor *execute)
{
    backlog.execute = execute;
    backlog.core_count = core_count;
    backlog.forgone_bytes = 0;
    backlog.patience_bytes = FIRST_PATIENCE_BYTES;
}

bool backlog_is_empty(void)
{
    return !backlog.crew;
}

void backlog_settle(void)
{
    if (!backlog.crew)
        return;
    crew_finish(g_steal_pointer(&backlog.crew));
    g_clear_pointer(&backlog.claims, g_hash_table_unref);
    backlog.forgone_bytes = 0;
    backlog.patience_bytes *= 2;
}

void backlog_await(const struct core *core, enum npu_memory memory, const void *address)
{
    if (G_LIKELY(!backlog.crew))
        return;
    if (memory == NPU_GLOBAL
            ? g_hash_table_contains(backlog.claims, global_memory_find_allocation(address))
            : crew_has_worked_for(backlog.crew, core))
        backlog_settle();
}

/* These reach memory only through their operands, and of the core's state change only `reduced`. */
bool backlog_can_take(enum npu_operation operation)
{
    switch (operation) {
    case NPU_OP_Overwrite:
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
    threads = MIN(MIN(threads, CREW_THREAD_LIMIT), backlog.core_count);
    backlog.crew = threads > 1 ? crew_new(threads, backlog.core_count, backlog.execute) : NULL;
    if (backlog.crew)
        backlog.claims = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)claims_free);
    else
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

/* Returns false if another thread cannot be given the operand now. */
static bool claim(const struct core *core, const struct operand *operand)
{
    if (operand->tensor.memory != NPU_GLOBAL) {
        const struct local_memory *local = &core->memories[operand->tensor.memory];
        return !core->is_referenced &&
               range_holds((struct range){local->base, local->base + local->size},
                           operand_extent(operand));
    }
    struct allocation *allocation = global_memory_find_allocation(operand->tensor.address);
    if (!allocation || allocation->is_referenced)
        return false;
    struct range memory = {allocation->start, allocation->start + allocation->padded_size};
    struct claims *claims = g_hash_table_lookup(backlog.claims, allocation);
    if (!claims)
        g_hash_table_insert(backlog.claims, allocation, claims = claims_new(memory));
    return range_holds(memory, operand_extent(operand)) && claims_add(claims, operand, core->index);
}

G_GNUC_NO_INLINE static bool hand_over(struct core *core, const struct instruction *instruction,
                                       struct inspection inspection)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        if (!claim(core, &instruction->operands[i])) {
            backlog_settle();
            return false;
        }
    }
    struct order *order = crew_add(backlog.crew, core);
    order->instruction = *instruction;
    order->inspection = inspection;
    order->registers = core->registers;
    order->block = core->block;
    return true;
}

bool backlog_takes(struct core *core, const struct instruction *instruction,
                   struct inspection inspection)
{
    if (!backlog_can_take(instruction->operation) || !core_is_confined(core))
        return false;
    if (backlog.crew)
        return hand_over(core, instruction, inspection);
    count_forgone_gain(instruction);
    return false;
}
