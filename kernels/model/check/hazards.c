/*
 * Each pipe remembers its latest reads and writes. A new access is compared with those that its
 * vector clock does not put before it, which in a well-ordered kernel are a few.
 */
#include "kernels/model/check/hazards.h"

#include "kernels/model/check/flags.h"
#include "kernels/model/check/place.h"
#include "kernels/model/check/races.h"
#include "kernels/model/check/state.h"
#include "kernels/model/constraints/constraint.h"
#include "kernels/model/machine/fractal.h"
#include "kernels/model/machine/report.h"

enum {
    /* Twice the depth of a pipe's instruction queue. What is older has surely finished. */
    HISTORY_LENGTH = 64,
    /* Instructions of one pipe that are further apart than this do not overlap. */
    OVERLAP_DISTANCE = 16,
    /* Products whose results have this many fractals accumulate in order. */
    ORDERED_PRODUCT_FRACTALS = 10,
};

struct past_access {
    uint64_t number; /* Of its instruction, in its pipe. */
    struct range extent;
    struct npu_site site;
    uint64_t call_number;
    const char *name;
    bool is_atomic, is_gather, writes;
    uint32_t waits;
    const struct operand *sparse; /* NULL if it touched its whole extent. */
};

struct history {
    uint64_t count, latest_number;
    struct range hull; /* Of all that it has ever held. */
    struct past_access accesses[HISTORY_LENGTH];
    struct operand sparse_operands[HISTORY_LENGTH];
};

struct pipe_history {
    struct history reads, writes;
};

struct hazards {
    struct pipe_history *pipes[NPU_PIPE_ALL]; /* NULL until the pipe is used. */
    unsigned used_pipes;                      /* One bit each. */
};

/* The operands of the instruction in hand that another pipe could reach. */
struct uses {
    uint64_t number; /* Of the instruction, in its pipe. */
    size_t count;
    struct use {
        const struct footprint *footprint;
        struct range extent; /* As far as it stays in bounds. */
        bool writes;
    } all[OPERAND_LIMIT];
};

struct hazards *hazards_new(void)
{
    return g_new0(struct hazards, 1);
}

void hazards_free(struct hazards *hazards)
{
    for (size_t i = 0; i < NPU_PIPE_ALL; i++)
        g_free(hazards->pipes[i]);
    g_free(hazards);
}

/* Steps back from the latest access, while its instruction's number is above `finished`. */
static const struct past_access *next_unfinished(const struct history *history, uint64_t finished,
                                                 uint64_t *age)
{
    if (++*age > MIN(history->count, HISTORY_LENGTH))
        return NULL;
    const struct past_access *past = &history->accesses[(history->count - *age) % HISTORY_LENGTH];
    return past->number > finished ? past : NULL;
}

/* Walks both operands upwards. Strides that go back or repeat can only hide a shared byte. */
static struct range find_shared_bytes(const struct operand *a, const struct operand *b,
                                      struct range within)
{
    struct span in_a = {0}, in_b = {0};
    for (bool more = span_next(&in_a, a, 1) && span_next(&in_b, b, 1); more;) {
        struct range of_a = operand_range(a, &in_a), of_b = operand_range(b, &in_b);
        struct range shared = range_overlap(range_overlap(of_a, of_b), within);
        if (range_bytes(shared) > 0)
            return shared;
        more = of_a.end <= of_b.end ? span_next(&in_a, a, 1) : span_next(&in_b, b, 1);
    }
    return (struct range){0};
}

static enum severity severity_between_pipes(const struct step *step, const struct past_access *past)
{
    /* A wait for another core takes time, and the vendor's own kernels count on that. */
    bool has_waited = past->waits != step->core->checks->waits;
    /* The vendor's own kernels for the 950 put no flags around a Gather. */
    bool is_doubtful = step->core->soc->family->core == SOC_CORE_950 &&
                       (past->is_gather || step->instruction->operation == NPU_OP_Gather);
    return has_waited || is_doubtful ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static void report_hazard(const struct step *step, const struct footprint *footprint,
                          const struct past_access *past, enum npu_pipe past_pipe,
                          struct range shared)
{
    const struct instruction *instruction = step->instruction;
    const char *from = pipe_name(past_pipe), *to = pipe_name(instruction->pipe);
    /* A pipe starts its instructions in order, so these usually work. */
    if (past_pipe == instruction->pipe) {
        MESSAGE_AT(
            report_count(step->core, instruction->site, FINDING_MISSING_SYNC, SEVERITY_WARNING),
            place_of(step, footprint, shared),
            "%2$s uses %1$s while %3$s at line %4$d may still be at work there, as instructions of "
            "one pipe overlap. Put PipeBarrier<PIPE_%5$s>() between them.",
            "%2$s 访问%1$s时，第 %4$d 行的 %3$s 可能还没有结束，因为同一流水的指令可以重叠执行。"
            "请在两者之间加入 PipeBarrier<PIPE_%5$s>()。",
            step_name(step), past->name, past->site.line, to);
        return;
    }
    struct message *message = report_count(step->core, instruction->site, FINDING_MISSING_SYNC,
                                           severity_between_pipes(step, past));
    if (!message)
        return;
    struct place place = place_of(step, footprint, shared);
    message_format(message->en,
                   "%s on pipe %s uses %s, which %s at line %d may still be %s on pipe %s. Put "
                   "SetFlag and WaitFlag<HardEvent::%s_%s> between them, or pass the tensor "
                   "through a queue that orders these pipes.",
                   step_name(step), to, place.en, past->name, past->site.line,
                   past->writes ? "writing" : "reading", from, from, to);
    message_format(message->zh,
                   "%s（%s 流水）访问%s时，第 %d 行的 %s（%s 流水）可能还在%s这些数据。"
                   "请在两者之间加入 SetFlag 和 WaitFlag<HardEvent::%s_%s>，"
                   "或让该 Tensor 经过能同步这两条流水的队列。",
                   step_name(step), to, place.zh, past->site.line, past->name, from,
                   past->writes ? "写入" : "读取", from, to);
}

/* A high-level call is many instructions, which on a card it orders itself. */
static bool is_exempt(const struct step *step, const struct past_access *past,
                      enum npu_pipe past_pipe)
{
    const struct instruction *instruction = step->instruction;
    /* A Matmul's calls begin on the vector core, so on its cube core only the line tells them. */
    bool is_same_call = past->call_number == step->core->call_number &&
                        past->site.line == instruction->site.line &&
                        past->site.file == instruction->site.file;
    if (past_pipe != instruction->pipe || past_pipe == NPU_PIPE_V)
        return is_same_call;
    return past->is_atomic && step_is_atomic(step);
}

/* Returns whether that was a hazard. */
G_GNUC_NO_INLINE static bool judge_overlap(const struct step *step,
                                           const struct footprint *footprint,
                                           const struct past_access *past, enum npu_pipe pipe,
                                           struct range within)
{
    if (is_exempt(step, past, pipe))
        return false;
    struct range shared = find_shared_bytes(
        footprint->operand, past->sparse ? past->sparse : footprint->operand, within);
    if (range_bytes(shared) > 0)
        report_hazard(step, footprint, past, pipe, shared);
    return range_bytes(shared) > 0;
}

static inline void compare_with(const struct step *step, const struct use *use,
                                const struct history *history, enum npu_pipe pipe,
                                uint64_t finished)
{
    if (!range_meets(use->extent, history->hull))
        return;
    const struct past_access *past;
    for (uint64_t age = 0; (past = next_unfinished(history, finished, &age));)
        if (range_meets(use->extent, past->extent) &&
            judge_overlap(step, use->footprint, past, pipe,
                          range_overlap(use->extent, past->extent)))
            return;
}

static bool overlaps_itself(const struct core *core, const struct instruction *instruction)
{
    enum npu_pipe pipe = instruction->pipe;
    const struct npu_product *product = &instruction->product;
    if (pipe == NPU_PIPE_V)
        return core->launch->syncs_manually &&
               !(core->soc->family->core & (SOC_CORE_310B | SOC_CORE_950));
    if (pipe == NPU_PIPE_M)
        return product->start == NPU_START_AT_RESULT &&
               divide_up(product->m, FRACTAL_ROWS) * divide_up(product->n, FRACTAL_ROWS) <
                   ORDERED_PRODUCT_FRACTALS;
    return pipe != NPU_PIPE_S;
}

static void check_against_pipe(const struct step *step, const struct uses *uses, enum npu_pipe pipe,
                               uint64_t finished)
{
    const struct pipe_history *history = step->core->checks->hazards->pipes[pipe];
    bool is_own = pipe == step->instruction->pipe;
    if (history->writes.latest_number > finished)
        for (size_t i = 0; i < uses->count; i++)
            compare_with(step, &uses->all[i], &history->writes, pipe, finished);
    if (history->reads.latest_number > finished && !is_own)
        for (size_t i = 0; i < uses->count; i++)
            if (uses->all[i].writes)
                compare_with(step, &uses->all[i], &history->reads, pipe, finished);
}

static void check_uses(const struct step *step, const struct uses *uses)
{
    const struct core_checks *checks = step->core->checks;
    enum npu_pipe own = step->instruction->pipe;
    const uint64_t *finished = flags_finished_before(checks->flags, own);
    unsigned pipes = checks->hazards->used_pipes &
                     ~(overlaps_itself(step->core, step->instruction) ? 0 : 1U << own);
    uint64_t too_old = uses->number - MIN(uses->number, OVERLAP_DISTANCE + 1);
    for (; pipes; pipes &= pipes - 1) {
        enum npu_pipe pipe = __builtin_ctz(pipes);
        check_against_pipe(step, uses, pipe,
                           pipe == own ? MAX(finished[pipe], too_old) : finished[pipe]);
    }
}

static struct pipe_history *history_of(struct hazards *hazards, enum npu_pipe pipe)
{
    if (!hazards->pipes[pipe]) {
        hazards->pipes[pipe] = g_new0(struct pipe_history, 1);
        hazards->used_pipes |= 1U << pipe;
    }
    return hazards->pipes[pipe];
}

static void remember(const struct step *step, const struct uses *uses)
{
    const struct core_checks *checks = step->core->checks;
    struct pipe_history *pipe = history_of(checks->hazards, step->instruction->pipe);
    const char *name = step_name(step);
    bool is_atomic = step_is_atomic(step);
    for (const struct use *use = uses->all; use < uses->all + uses->count; use++) {
        struct history *history = use->writes ? &pipe->writes : &pipe->reads;
        history->hull = history->count ? range_hull(history->hull, use->extent) : use->extent;
        history->latest_number = uses->number;
        size_t slot = history->count++ % HISTORY_LENGTH;
        struct operand *sparse = use->footprint->is_dense ? NULL : &history->sparse_operands[slot];
        if (sparse)
            *sparse = *use->footprint->operand;
        history->accesses[slot] = (struct past_access){
            .number = uses->number,
            .extent = use->extent,
            .site = step->instruction->site,
            .call_number = step->core->call_number,
            .name = name,
            .is_atomic = is_atomic,
            .is_gather = step->instruction->operation == NPU_OP_Gather,
            .writes = use->writes,
            .waits = checks->waits,
            .sparse = sparse,
        };
    }
}

/* An access that the history no longer holds may have touched anything. */
static bool may_touch(const struct history *history, uint64_t finished, struct range range)
{
    uint64_t age = 0;
    for (const struct past_access *past; (past = next_unfinished(history, finished, &age));)
        if (range_meets(past->extent, range))
            return true;
    return age > HISTORY_LENGTH;
}

/* The compiler sees tensors, not elements. Its flags order what follows as the kernel's own do. */
static void insert_compilers_flags(const struct step *step, const struct footprint *footprint)
{
    struct core_checks *checks = step->core->checks;
    const uint64_t *finished = flags_finished_before(checks->flags, NPU_PIPE_S);
    for (enum npu_pipe pipe = 0; pipe < NPU_PIPE_ALL; pipe++) {
        const struct pipe_history *history = checks->hazards->pipes[pipe];
        if (history && (may_touch(&history->writes, finished[pipe], footprint->bounds) ||
                        (footprint->operand->access & ACCESS_WRITE &&
                         may_touch(&history->reads, finished[pipe], footprint->bounds))))
            flags_order(checks->flags, pipe, NPU_PIPE_S);
    }
}

static void check_store_beside_copy(const struct step *step, const struct footprint *footprint)
{
    const struct core_checks *checks = step->core->checks;
    const struct pipe_history *stores = checks->hazards->pipes[NPU_PIPE_MTE3];
    if (!stores || !footprint->tensor || !step_surely_writes(step, footprint))
        return;
    uint64_t finished = flags_finished_before(checks->flags, NPU_PIPE_S)[NPU_PIPE_MTE3], age = 0;
    for (const struct past_access *past; (past = next_unfinished(&stores->writes, finished, &age));)
        REQUIRE((&(struct call){step->core, step->instruction->site, step_name(step)}),
                STORE_BESIDE_COPY,
                past->sparse || !range_meets(past->extent, races_cache_lines(footprint->extent)),
                0);
}

/* Scratch stands for the inside of high-level calls, and a register is in no memory. */
static bool is_shared_by_pipes(const struct footprint *footprint)
{
    enum npu_memory memory = footprint->operand->tensor.memory;
    return footprint->operand->access &&
           (memory == NPU_GLOBAL ? footprint->tensor != NULL : memory != NPU_SCRATCH);
}

void hazards_check(const struct step *step)
{
    const struct core *core = step->core;
    enum npu_pipe pipe = step->instruction->pipe;
    if (pipe == NPU_PIPE_S && core->soc->family->core == SOC_CORE_310P)
        check_store_beside_copy(step, &step->footprints[0]);
    bool is_scalar_atomic = step->instruction->route == ROUTE_UNCACHED && step_is_subscript(step);
    bool is_by_hand = core->launch->syncs_manually || is_scalar_atomic;
    if (pipe == NPU_PIPE_S && (!is_by_hand || !core->is_vector)) {
        for (size_t i = 0; i < step->count; i++)
            insert_compilers_flags(step, &step->footprints[i]);
        return;
    }
    struct uses uses;
    uses.number = flags_count_instruction(core->checks->flags, pipe);
    uses.count = 0;
    for (size_t i = 0; i < step->count; i++) {
        const struct footprint *footprint = &step->footprints[i];
        struct range extent = range_overlap(footprint->extent, footprint->bounds);
        if (range_bytes(extent) > 0 && is_shared_by_pipes(footprint))
            uses.all[uses.count++] =
                (struct use){footprint, extent, step_surely_writes(step, footprint)};
    }
    check_uses(step, &uses);
    remember(step, &uses);
}
