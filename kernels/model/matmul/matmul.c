/*
 * The calls of a Matmul object. Where cores are split, a vector core's calls are carried out by its
 * cube core, as on a card, and tensors in the unified buffer travel through a mailbox in global
 * memory. The model runs that work at once in the cube core's name, and keeps the two clocks apart.
 */
#include <string.h>

#include "kernels/model/api/sync.h"
#include "kernels/model/fractal.h"
#include "kernels/model/matmul/tiles.h"
#include "kernels/model/report.h"
#include "kernels/model/time/timing.h"

enum mailbox {
    MAILBOX_LEFT,
    MAILBOX_RIGHT,
    MAILBOX_BIAS,
    MAILBOX_RESULT,
    MAILBOX_COUNT,
};

bool npu_matmul_is_bystander(bool cube_only)
{
    struct core *core = scheduler_core();
    if (cube_only)
        return !core->is_cube;
    core->drives_cube = !core->is_cube;
    return !core->is_vector && core->launch->kind != NPU_KERNEL_CUBE;
}

void npu_matmul_restart(struct npu_matmul *matmul)
{
    matmul->tile = matmul->promised_tiles = 0;
    matmul->is_running_ahead = matmul->is_tile_waiting = false;
    memset(matmul->staged, 0, sizeof matmul->staged);
}

static struct core *cube_core_of(struct core *caller, struct npu_site site)
{
    struct core *core = caller;
    for (size_t i = 0; core && !(core->is_cube && core->group == caller->group); i++)
        core = scheduler_core_at(i);
    if (!core)
        REPORT_AND_STOP(
            caller, site, FINDING_DEADLOCK,
            "This kernel runs on vector cores only, so no cube core answers its Matmul. Make it a mixed kernel.",
            "该核函数只在 Vector 核上运行，没有 Cube 核响应它的 Matmul。请改为 MIX 类型的核函数。");
    return core;
}

static struct npu_tensor mailbox_for(const struct core *caller, enum mailbox mailbox,
                                     struct npu_tensor like)
{
    const struct local_memory *scratch = &caller->memories[NPU_SCRATCH];
    like.address = scratch->base + (size_t)mailbox * scratch->size / MAILBOX_COUNT;
    like.memory = NPU_GLOBAL;
    like.buffer = 0;
    return like;
}

static struct npu_tensor post(struct core *caller, struct npu_site site, enum mailbox mailbox,
                              struct npu_tensor tensor, uint64_t bytes)
{
    if (!tensor.address || tensor.memory == NPU_GLOBAL)
        return tensor;
    if (bytes > caller->memories[NPU_SCRATCH].size / MAILBOX_COUNT)
        npu_report_unsupported("Matmul with an input of more than 256 KiB in L1");
    struct npu_tensor posted = mailbox_for(caller, mailbox, tensor);
    sync_imply_flag(caller, site, NPU_PIPE_V, NPU_PIPE_MTE3);
    sync_imply_flag(caller, site, NPU_PIPE_MTE2, NPU_PIPE_MTE3);
    npu_copy_rows(site, &posted, &tensor, &(struct npu_copy_shape){.rows = 1, .row_bytes = bytes});
    sync_imply_flag(caller, site, NPU_PIPE_MTE3, NPU_PIPE_S);
    return posted;
}

/* Has `to` go on no sooner than `from` has finished with this pipe. */
static void signal_core(struct core *from, enum npu_pipe pipe, struct core *to,
                        struct npu_site site)
{
    if (from == to)
        return;
    instruction_issue(from, &(struct instruction){NPU_OP_CrossCoreSetFlag, pipe, .site = site});
    instruction_issue(to,
                      &(struct instruction){NPU_OP_CrossCoreWaitFlag, NPU_PIPE_S, site,
                                            .signal_cycle = timing_pipe_idle_cycle(from, pipe)});
}

static void refuse_bad_tiling(const struct core *caller, struct npu_site site,
                              const struct npu_matmul *matmul)
{
    const struct npu_cube_tiling *tiling = &matmul->tiling;
    if (tiling->baseM <= 0 || tiling->baseN <= 0 || tiling->baseK <= 0)
        REPORT_AND_STOP(
            caller, site, FINDING_QUEUE_MISUSE,
            "This Matmul has no tiling. Give REGIST_MATMUL_OBJ or Init a TCubeTiling for which GetTiling succeeded.",
            "该 Matmul 没有 Tiling。请向 REGIST_MATMUL_OBJ 或 Init 传入由 GetTiling 成功生成的 TCubeTiling。");
}

/* Makes the cube core the running one, until `end_work`. */
static struct tile_work begin_work(struct core *caller, struct npu_site site,
                                   struct npu_matmul *matmul)
{
    struct tile_work work = {
        site,
        cube_core_of(caller, site),
        matmul,
        post(caller, site, MAILBOX_LEFT, matmul->left.tensor, matmul->left.local_bytes),
        post(caller, site, MAILBOX_RIGHT, matmul->right.tensor, matmul->right.local_bytes),
        post(caller, site, MAILBOX_BIAS, matmul->bias,
             matmul->single.n * tensor_element_bytes(&matmul->bias)),
    };
    if (!matmul->is_running_ahead)
        signal_core(caller, NPU_PIPE_MTE3, work.core, site);
    running_core = work.core;
    /* All objects use the same buffers, so another's turn leaves nothing of this one's. */
    if (work.core->last_matmul != matmul) {
        if (matmul->holds_partial_sum)
            npu_report_unsupported("enPartialSum across calls of another Matmul object");
        work.core->last_matmul = matmul;
        npu_pipe_barrier(site, NPU_PIPE_ALL);
        memset(matmul->staged, 0, sizeof matmul->staged);
    }
    work.core->registers.cube.uses_hf32 = matmul->uses_hf32;
    work.core->registers.cube.hf32_ties_away = matmul->hf32_ties_away;
    return work;
}

static void end_work(struct core *caller, const struct tile_work *work)
{
    running_core = caller;
    signal_core(work->core, NPU_PIPE_FIX, caller, work->site);
}

/* The place of a tile in the result, in elements, and the distance between its rows or strips. */
struct placement {
    uint64_t offset, stride;
    uint32_t runs, run_length;
};

static struct placement place_tile(const struct npu_matmul *matmul, struct tile tile,
                                   const struct npu_matmul_output *output)
{
    bool is_local = output->tensor.memory == NPU_UB;
    uint64_t rows = is_local ? matmul->single.m : matmul->whole_m;
    uint64_t columns = matmul->whole_kc ? matmul->whole_kc
                       : is_local       ? matmul->single.n
                                        : matmul->whole_n;
    if (output->is_sequential) {
        rows = tile.rows;
        columns = tile.columns;
        tile.top = tile.left = 0;
    }
    uint64_t width = fractal_width(&output->tensor);
    if (matmul->result.format == NPU_MATRIX_PADDED_ROWS)
        columns = divide_up(columns, width) * width;
    if (matmul->result.format != NPU_MATRIX_STRIPS)
        return (struct placement){tile.top * columns + tile.left, columns, tile.rows, tile.columns};
    width = matmul->splits_channels ? width : MAX(width, FRACTAL_ROWS);
    rows = divide_up(rows, FRACTAL_ROWS) * FRACTAL_ROWS;
    return (struct placement){tile.left * rows + tile.top * width, rows * width,
                              divide_up(tile.columns, width), tile.rows * width};
}

static void deliver_locally(struct core *caller, const struct tile_work *work, struct tile tile,
                            const struct npu_tensor *destination, struct placement place)
{
    struct npu_tensor mailbox = mailbox_for(caller, MAILBOX_RESULT, *destination);
    tiles_drain(work, tile, &mailbox, place.run_length);
    end_work(caller, work);
    int64_t size = (int64_t)tensor_element_bytes(destination);
    sync_imply_flag(caller, work->site, NPU_PIPE_FIX, NPU_PIPE_MTE2);
    sync_imply_flag(caller, work->site, NPU_PIPE_V, NPU_PIPE_MTE2);
    sync_imply_flag(caller, work->site, NPU_PIPE_MTE3, NPU_PIPE_MTE2);
    npu_copy_rows(work->site, destination, &mailbox,
                  &(struct npu_copy_shape){place.runs, place.run_length * size, 0,
                                           (int64_t)(place.stride - place.run_length) * size});
    sync_imply_flag(caller, work->site, NPU_PIPE_MTE2, NPU_PIPE_S);
    running_core = work->core;
}

static void deliver(struct core *caller, const struct tile_work *work, struct tile tile,
                    const struct npu_matmul_output *output)
{
    static const enum npu_operation ATOMICS[] = {NPU_OP_DataCopy, NPU_OP_SetAtomicAdd,
                                                 NPU_OP_SetAtomicMax, NPU_OP_SetAtomicMin};
    struct placement place = place_tile(work->matmul, tile, output);
    struct npu_tensor destination = tensor_advanced(&output->tensor, place.offset);
    if (destination.memory == NPU_UB) {
        deliver_locally(caller, work, tile, &destination, place);
        return;
    }
    enum npu_operation *atomic = &work->core->registers.atomic_operation, before = *atomic;
    if (output->atomic)
        *atomic = ATOMICS[output->atomic % G_N_ELEMENTS(ATOMICS)];
    tiles_drain(work, tile, &destination, place.stride);
    *atomic = before;
}

bool npu_matmul_iterate(struct npu_site site, struct npu_matmul *matmul, bool accumulates,
                        const struct npu_tensor *sum)
{
    struct core *caller = scheduler_core();
    refuse_bad_tiling(caller, site, matmul);
    int32_t number = order_next(matmul, matmul->tile);
    if (number < 0) {
        npu_matmul_restart(matmul);
        return false;
    }
    matmul->tile = number + 1;
    matmul->holds_partial_sum = accumulates && !sum;
    struct tile_work work = begin_work(caller, site, matmul);
    tiles_multiply(&work, order_locate(matmul, number), accumulates, sum);
    matmul->is_tile_waiting = true;
    running_core = caller;
    return true;
}

bool npu_matmul_run_ahead(struct npu_site site, struct npu_matmul *matmul)
{
    struct core *caller = scheduler_core();
    refuse_bad_tiling(caller, site, matmul);
    if (!matmul->is_running_ahead) {
        npu_matmul_restart(matmul);
        signal_core(caller, NPU_PIPE_MTE3, cube_core_of(caller, site), site);
        matmul->is_running_ahead = true;
    }
    int32_t number = order_next(matmul, matmul->promised_tiles);
    matmul->promised_tiles = MAX(matmul->promised_tiles, number + 1);
    return number >= 0;
}

void npu_matmul_take_tile(struct npu_site site, struct npu_matmul *matmul,
                          const struct npu_matmul_output *output)
{
    struct core *caller = scheduler_core();
    if (!matmul->is_tile_waiting &&
        !(matmul->is_running_ahead && npu_matmul_iterate(site, matmul, false, NULL)))
        REPORT_AND_STOP(caller, site, FINDING_QUEUE_MISUSE,
                        "GetTensorC has no tile to take. Each call needs a tile from Iterate.",
                        "GetTensorC 没有可取的分块。每次调用之前都需要 Iterate 算出一个分块。");
    struct tile tile = order_locate(matmul, matmul->tile - 1);
    bool was_overwritten = cube_core_of(caller, site)->last_matmul != matmul;
    struct tile_work work = begin_work(caller, site, matmul);
    if (was_overwritten)
        tiles_multiply(&work, tile, false, NULL);
    deliver(caller, &work, tile, output);
    matmul->is_tile_waiting = matmul->holds_partial_sum = false;
    end_work(caller, &work);
}

uint64_t npu_matmul_park_tile(struct npu_site site, struct npu_matmul *matmul,
                              const struct npu_matmul_output *workspace)
{
    uint64_t number = matmul->tile - matmul->is_tile_waiting;
    uint64_t offset = number * matmul->tiling.baseM * matmul->tiling.baseN;
    npu_matmul_take_tile(site, matmul,
                         &(struct npu_matmul_output){tensor_advanced(&workspace->tensor, offset),
                                                     workspace->atomic, true});
    return offset;
}

/* Of two vector cores that share a product, the first to ask has it made, and the other waits. */
static bool is_made_already(struct core *caller, struct npu_site site,
                            const struct npu_matmul_output *output)
{
    struct core *cube = cube_core_of(caller, site);
    if (caller == cube)
        return false;
    if (output->tensor.memory != NPU_GLOBAL)
        npu_report_unsupported("IBSHARE of both matrices with a result in local memory");
    if (++caller->shared_products > cube->shared_products) {
        cube->shared_products++;
        return false;
    }
    signal_core(cube, NPU_PIPE_FIX, caller, site);
    return true;
}

void npu_matmul_all(struct npu_site site, struct npu_matmul *matmul,
                    const struct npu_matmul_output *output)
{
    struct core *caller = scheduler_core();
    refuse_bad_tiling(caller, site, matmul);
    npu_matmul_restart(matmul);
    if (matmul->outputs_parts)
        npu_report_unsupported("IterateAll with isPartialOutput");
    if (matmul->is_shared && is_made_already(caller, site, output))
        return;
    struct tile_work work = begin_work(caller, site, matmul);
    struct npu_matmul_output rest = *output;
    for (int32_t number = 0; (number = order_next(matmul, number)) >= 0; number++) {
        struct tile tile = order_locate(matmul, number);
        tiles_multiply(&work, tile, false, NULL);
        deliver(caller, &work, tile, &rest);
        if (rest.is_sequential)
            rest.tensor = tensor_advanced(&rest.tensor, (uint64_t)tile.rows * tile.columns);
    }
    end_work(caller, &work);
}
