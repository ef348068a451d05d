/*
 * Where cores are split, a vector core's calls are carried out by its
 * cube core, as on a card, and tensors in the unified buffer travel through a mailbox in global
 * memory. The model runs that work at once in the cube core's name, and keeps the two clocks apart.
 */
#include "kernels/model/matmul/products.h"

#include <string.h>

#include "kernels/model/api/handles.h"
#include "kernels/model/api/sync.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/fractal.h"
#include "kernels/model/machine/range_map.h"
#include "kernels/model/machine/report.h"
#include "kernels/model/matmul/tiles.h"
#include "kernels/model/time/timing.h"

enum mailbox {
    MAILBOX_LEFT,
    MAILBOX_RIGHT,
    MAILBOX_BIAS,
    MAILBOX_RESULT,
    MAILBOX_COUNT,
};

bool products_are_served(const struct core *caller)
{
    return !caller->is_cube;
}

void products_restart(struct npu_matmul *matmul)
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
    like.address =
        caller->mailboxes.start + mailbox * range_bytes(caller->mailboxes) / MAILBOX_COUNT;
    like.memory = NPU_GLOBAL;
    like.buffer = 0;
    return like;
}

static struct npu_tensor post(struct core *caller, struct npu_site site, enum mailbox mailbox,
                              struct npu_tensor tensor, uint64_t bytes)
{
    if (!tensor.address || tensor.memory == NPU_GLOBAL)
        return tensor;
    if (bytes > range_bytes(caller->mailboxes) / MAILBOX_COUNT)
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
                        struct npu_site site, bool is_timed)
{
    if (from == to)
        return;
    void (*issue)(struct core *, const struct instruction *) =
        is_timed ? instruction_issue : instruction_check;
    struct signal signal = {0};
    issue(from, &(struct instruction){NPU_OP_CrossCoreSetFlag, pipe, site, .routine = "Matmul",
                                      .signal = &signal});
    signal.cycle = timing_pipe_idle_cycle(from, pipe);
    issue(to, &(struct instruction){NPU_OP_CrossCoreWaitFlag, NPU_PIPE_S, site, .routine = "Matmul",
                                    .signal = &signal});
}

void products_request(struct object *object)
{
    struct core *caller = object->call.core;
    struct npu_site site = object->call.site;
    signal_core(caller, NPU_PIPE_MTE3, cube_core_of(caller, site), site, true);
}

void products_await(struct core *caller, struct npu_site site)
{
    signal_core(cube_core_of(caller, site), NPU_PIPE_FIX, caller, site, true);
}

/* Makes the cube core the running one, until `end_work`. */
static struct tile_work begin_work(struct object *object)
{
    struct core *caller = object->call.core;
    struct npu_site site = object->call.site;
    struct npu_matmul *matmul = &object->state;
    struct core *cube = cube_core_of(caller, site);
    const struct local_memory *scratch = &caller->memories[NPU_SCRATCH];
    cube->mailboxes = caller->mailboxes =
        (struct range){scratch->base, scratch->base + scratch->size};
    struct tile_work work = {
        site,
        cube,
        matmul,
        &object->home->request,
        post(caller, site, MAILBOX_LEFT, matmul->left.tensor, matmul->left.local_bytes),
        post(caller, site, MAILBOX_RIGHT, matmul->right.tensor, matmul->right.local_bytes),
        post(caller, site, MAILBOX_BIAS, matmul->bias,
             matmul->single.n * tensor_element_bytes(&matmul->bias)),
    };
    if (!matmul->is_running_ahead)
        products_request(object);
    running_core = work.core;
    /* All objects use the same buffers, so another's turn leaves nothing of this one's. */
    if (work.core->last_matmul != object->home) {
        if (matmul->holds_partial_sum)
            npu_report_unsupported("enPartialSum across calls of another Matmul object");
        work.core->last_matmul = object->home;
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
    products_await(caller, work->site);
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

/* A vector core fetches no more of its result than its tensor holds. */
static void fetch_result(struct npu_site site, const struct npu_tensor *destination,
                         const struct npu_tensor *mailbox, struct placement place, uint64_t room)
{
    uint64_t size = tensor_element_bytes(destination);
    uint64_t runs = room < place.run_length
                        ? 0
                        : MIN((room - place.run_length) / MAX(place.stride, 1) + 1, place.runs);
    if (runs > 0)
        npu_copy_rows(
            site, destination, mailbox,
            &(struct npu_copy_shape){runs, place.run_length * size, 0,
                                     (int64_t)((place.stride - place.run_length) * size)});
    if (runs < place.runs && room > runs * place.stride) {
        struct npu_tensor to = tensor_advanced(destination, runs * place.stride);
        struct npu_tensor from = tensor_advanced(mailbox, runs * place.run_length);
        npu_copy_rows(
            site, &to, &from,
            &(struct npu_copy_shape){1, .row_bytes = (room - runs * place.stride) * size});
    }
}

static void deliver_locally(struct core *caller, const struct tile_work *work, struct tile tile,
                            const struct npu_matmul_output *output, struct placement place)
{
    struct npu_tensor destination = tensor_advanced(&output->tensor, place.offset);
    struct npu_tensor mailbox = mailbox_for(caller, MAILBOX_RESULT, destination);
    tiles_drain(work, tile, &mailbox, place.run_length);
    end_work(caller, work);
    uint64_t size = tensor_element_bytes(&destination), held = output->local_bytes / size;
    uint64_t needed = place.offset + (place.runs - 1) * place.stride + place.run_length;
    const struct call *call = &(struct call){caller, work->site, "Matmul"};
    REQUIRE(call, MATMUL_LOCAL_RESULT, held >= needed, held, needed);
    REQUIRE(call, MATMUL_LOCAL_ROWS, place.runs == 1 || place.stride * size % BLOCK_BYTES == 0,
            place.stride);
    bool is_fetched = caller->soc->family->core == SOC_CORE_A2;
    sync_imply_flag(caller, work->site, NPU_PIPE_FIX, NPU_PIPE_MTE2);
    sync_imply_flag(caller, work->site, NPU_PIPE_V, NPU_PIPE_MTE2);
    sync_imply_flag(caller, work->site, NPU_PIPE_MTE3, NPU_PIPE_MTE2);
    fetch_result(work->site, &destination, &mailbox, place,
                 (is_fetched ? MAX(held, place.offset) : needed) - place.offset);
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
        deliver_locally(caller, work, tile, output, place);
        return;
    }
    enum npu_operation *atomic = &work->core->registers.atomic_operation, before = *atomic;
    if (output->atomic)
        *atomic = ATOMICS[output->atomic % G_N_ELEMENTS(ATOMICS)];
    tiles_drain(work, tile, &destination, place.stride);
    *atomic = before;
}

bool products_iterate(struct object *object, bool accumulates, const struct npu_tensor *sum)
{
    struct npu_matmul *matmul = &object->state;
    int32_t number = order_next(matmul, matmul->tile);
    if (number < 0) {
        products_restart(matmul);
        return false;
    }
    matmul->tile = number + 1;
    matmul->holds_partial_sum = accumulates && !sum;
    struct tile_work work = begin_work(object);
    tiles_multiply(&work, order_locate(matmul, number), accumulates, sum);
    matmul->is_tile_waiting = true;
    running_core = object->call.core;
    /* The caller may now refill the inputs, though its time goes on until it takes the tile. */
    signal_core(work.core, NPU_PIPE_M, object->call.core, work.site, false);
    return true;
}

void products_take_tile(struct object *object, const struct npu_matmul_output *output)
{
    const struct call *call = &object->call;
    struct npu_matmul *matmul = &object->state;
    struct npu_axes single = matmul->single;
    REQUIRE(call, MATMUL_NO_TILES, single.m > 0 && single.n > 0, single.m, single.n);
    if (!matmul->is_tile_waiting &&
        !(matmul->is_running_ahead && products_iterate(object, false, NULL)))
        REPORT_AND_STOP(call->core, call->site, FINDING_QUEUE_MISUSE,
                        "GetTensorC has no tile to take. Each call needs a tile from Iterate.",
                        "GetTensorC 没有可取的分块。每次调用之前都需要 Iterate 算出一个分块。");
    handles_require(call, matmul->tile > 0 && order_next(matmul, matmul->tile - 1) >= 0);
    struct tile tile = order_locate(matmul, matmul->tile - 1);
    bool was_overwritten = cube_core_of(call->core, call->site)->last_matmul != object->home;
    struct tile_work work = begin_work(object);
    if (was_overwritten)
        tiles_multiply(&work, tile, false, NULL);
    deliver(call->core, &work, tile, output);
    matmul->is_tile_waiting = matmul->holds_partial_sum = false;
    end_work(call->core, &work);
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
    bool is_made = ++caller->shared_products <= cube->shared_products;
    cube->shared_products += !is_made;
    return is_made;
}

static void make_all(struct object *object, struct npu_matmul_output rest)
{
    struct core *caller = object->call.core;
    struct tile_work work = begin_work(object);
    for (int32_t number = 0; (number = order_next(work.matmul, number)) >= 0; number++) {
        struct tile tile = order_locate(work.matmul, number);
        tiles_multiply(&work, tile, false, NULL);
        deliver(caller, &work, tile, &rest);
        if (rest.is_sequential)
            rest = products_output_from(&rest, (uint64_t)tile.rows * tile.columns);
    }
    running_core = caller;
}

void products_all(struct object *object, const struct npu_matmul_output *output)
{
    struct npu_matmul *matmul = &object->state;
    products_restart(matmul);
    if (matmul->outputs_parts)
        npu_report_unsupported("IterateAll with isPartialOutput");
    if (!matmul->is_shared || !is_made_already(object->call.core, object->call.site, output))
        make_all(object, *output);
    if (!object->is_asynchronous || output->tensor.memory != NPU_GLOBAL)
        products_await(object->call.core, object->call.site);
}
