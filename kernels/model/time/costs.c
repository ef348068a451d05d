#include "kernels/model/time/costs.h"

#include "kernels/model/machine/fractal.h"
#include "kernels/model/time/banks.h"
#include "kernels/model/time/constants.h"

/* A member left zero takes the pipe's default, so a simple operation needs no row. */
struct rate {
    uint16_t elements_per_cycle;
    uint16_t cycles_per_repeat;
    uint16_t latency;
    uint8_t operand; /* The one whose size is the work. */
};

static const struct rate OPERATION_RATES[NPU_OPERATION_COUNT] = {
    [NPU_OP_Div] = {.elements_per_cycle = 32, .latency = 30},
    [NPU_OP_Divs] = {.elements_per_cycle = 32, .latency = 30},
    [NPU_OP_Exp] = {.elements_per_cycle = 32, .latency = 31},
    [NPU_OP_ExpSub] = {.elements_per_cycle = 32, .latency = 31},
    [NPU_OP_Ln] = {.elements_per_cycle = 32, .latency = 33},
    [NPU_OP_Sqrt] = {.elements_per_cycle = 32, .latency = 31},
    [NPU_OP_ReduceRepeat] = {.cycles_per_repeat = 7, .operand = 1},
    [NPU_OP_ReduceSum] = {.cycles_per_repeat = 7, .operand = 1},
    [NPU_OP_ReduceMax] = {.cycles_per_repeat = 7, .operand = 1},
    [NPU_OP_ReduceMin] = {.cycles_per_repeat = 7, .operand = 1},
    [NPU_OP_ReduceDataBlock] = {.operand = 1},
    [NPU_OP_ReducePairElem] = {.operand = 1},
    [NPU_OP_GatherMask] = {.operand = 1},
    [NPU_OP_Gather] = {.elements_per_cycle = 5},
    [NPU_OP_Scatter] = {.elements_per_cycle = 5, .operand = 1},
    [NPU_OP_Sort32] = {.elements_per_cycle = 2},
    [NPU_OP_RpSort16] = {.elements_per_cycle = 2},
    [NPU_OP_MrgSort] = {.elements_per_cycle = 2},
    [NPU_OP_MrgSort4] = {.elements_per_cycle = 2},
};

static const struct {
    uint16_t repeat_bytes; /* What the pipe moves in a cycle between local memories. */
    uint16_t latency;      /* Where global memory takes part, and elsewhere. */
} PIPE_RATES[NPU_PIPE_ALL] = {
    [NPU_PIPE_V] = {REPEAT_BYTES, VECTOR_LATENCY_CYCLES},
    [NPU_PIPE_M] = {REPEAT_BYTES, PRODUCT_LATENCY_CYCLES},
    [NPU_PIPE_MTE1] = {256, VECTOR_LATENCY_CYCLES},
    [NPU_PIPE_MTE2] = {128, LOAD_LATENCY_CYCLES},
    [NPU_PIPE_MTE3] = {128, STORE_LATENCY_CYCLES},
    [NPU_PIPE_FIX] = {128, STORE_LATENCY_CYCLES},
};

/* The vector pipe's operands are never in global memory, though its compare register says so. */
static const struct operand *global_operand(const struct instruction *instruction)
{
    for (size_t i = 0; instruction->pipe != NPU_PIPE_V && i < instruction->operand_count; i++)
        if (instruction->operands[i].tensor.memory == NPU_GLOBAL)
            return &instruction->operands[i];
    return NULL;
}

static uint64_t transfer_cycles(const struct core *core, const struct operand *global)
{
    unsigned port_bytes =
        core->soc->memory_bytes_per_cycle * (core->is_cube ? CUBE_PORT_FACTOR : VECTOR_PORT_FACTOR);
    uint64_t rows = operand_rows(global), row_bytes = operand_row_bytes(global);
    uint64_t sectors = global->row_stride == (int64_t)row_bytes
                           ? divide_up(rows * row_bytes, SECTOR_BYTES)
                           : rows * divide_up(row_bytes, SECTOR_BYTES);
    return MAX(COPY_MINIMUM_CYCLES, divide_up(sectors * SECTOR_BYTES, port_bytes));
}

static void add_line_requests(struct cost *cost, struct cache *cache)
{
    const struct operand *global = cost->global;
    uint64_t rows = operand_rows(global), row_bytes = operand_row_bytes(global);
    uint64_t requests = global->row_stride == (int64_t)row_bytes
                            ? divide_up(rows * row_bytes, L2_LINE_BYTES)
                            : rows * divide_up(row_bytes, L2_LINE_BYTES);
    bool is_cached = cache_holds(cache, global);
    cost->cycles += requests * (is_cached ? CACHED_REQUEST_CYCLES : UNCACHED_REQUEST_CYCLES);
    if (is_cached)
        cost->latency = CACHED_LOAD_LATENCY_CYCLES;
}

/* A cycle multiplies two fractals, or in full float32 half of their depth. */
static uint64_t product_cycles(const struct core *core, const struct instruction *instruction)
{
    const struct npu_product *product = &instruction->product;
    const struct npu_tensor *left = &instruction->operands[1].tensor;
    bool is_slow = left->dtype == NPU_FLOAT32 && !core->registers.cube.uses_hf32;
    return divide_up(product->m, FRACTAL_ROWS) * divide_up(product->n, FRACTAL_ROWS) *
           divide_up(product->k, fractal_width(left) >> is_slow);
}

struct cost cost_of(const struct core *core, const struct instruction *instruction,
                    struct cache *cache)
{
    const struct rate *rate = &OPERATION_RATES[instruction->operation];
    struct cost cost = {
        .latency = rate->latency ? rate->latency : PIPE_RATES[instruction->pipe].latency,
        .global = global_operand(instruction),
    };
    if (instruction->operation == NPU_OP_Mmad) {
        cost.cycles = product_cycles(core, instruction);
        return cost;
    }
    if (cost.global) {
        cost.cycles = transfer_cycles(core, cost.global);
        if (!core->is_vector && instruction->pipe == NPU_PIPE_MTE2)
            add_line_requests(&cost, cache);
        return cost;
    }

    const struct operand *work = &instruction->operands[rate->operand];
    uint64_t rows = operand_rows(work), row_bytes = operand_row_bytes(work);
    unsigned repeat_bytes = work->tensor.memory == NPU_L0B
                                ? L0B_BYTES_PER_CYCLE
                                : PIPE_RATES[instruction->pipe].repeat_bytes;
    uint64_t repeats = rows * divide_up(row_bytes, repeat_bytes);
    cost.cycles = repeats * MAX(rate->cycles_per_repeat, 1);
    /* A square of one-byte or four-byte elements is two fractals, each with its own operands. */
    if (instruction->operation == NPU_OP_LoadDataWithTranspose)
        cost.cycles *= instruction->operand_count / 2;
    if (rate->elements_per_cycle)
        cost.cycles = MAX(repeats, divide_up(work->elements, rate->elements_per_cycle));
    if (banks_apply(core, instruction)) {
        uint64_t access_cycles = banks_access_cycles(instruction);
        cost.conflict_cycles = access_cycles - MIN(access_cycles, cost.cycles);
        cost.cycles += cost.conflict_cycles;
    }
    return cost;
}
