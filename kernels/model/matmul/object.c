#include "kernels/model/matmul/object.h"

#include "common/dtype.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/machine/fractal.h"
#include "kernels/model/machine/report.h"

enum {
    /* No card's memory holds a matrix with a longer side, or a tile or a step of this length. */
    SIDE_LIMIT = 1 << 28,
    BASE_LIMIT = 1 << 14,
    SUM_BYTES = 4,
};

static void check_typed_tensor(const struct call *call, const struct npu_tensor *tensor)
{
    handles_check_tensor(call, tensor);
    handles_require(call, dtype_traits(tensor->dtype) && tensor->element_bits >= 4 &&
                              tensor->element_bits <= 64);
}

static void check_bytes(const struct call *call, const struct npu_matmul *matmul)
{
    const struct npu_tensor *left = &matmul->left.tensor, *right = &matmul->right.tensor;
    check_typed_tensor(call, left);
    check_typed_tensor(call, right);
    if (matmul->bias.address)
        check_typed_tensor(call, &matmul->bias);
    if (matmul->quantizations.address)
        check_typed_tensor(call, &matmul->quantizations);
    struct npu_axes single = matmul->single;
    handles_require(
        call, fractal_is_multiplied(left) && left->dtype == right->dtype &&
                  left->element_bits == right->element_bits &&
                  (!matmul->bias.address || matmul->bias.element_bits >= 16) &&
                  (!matmul->quantizations.address || matmul->quantizations.element_bits == 64) &&
                  MAX(MAX(single.m, single.n), single.k) < SIDE_LIMIT && matmul->tile >= 0 &&
                  matmul->promised_tiles >= 0);
}

static void require_tiles(const struct call *call, const struct npu_matmul *matmul)
{
    const struct npu_cube_tiling *tiling = &matmul->tiling;
    const struct local_memory *memories = call->core->memories;
    if (tiling->baseM <= 0 || tiling->baseN <= 0 || tiling->baseK <= 0)
        REPORT_AND_STOP(
            call->core, call->site, FINDING_QUEUE_MISUSE,
            "This Matmul has no tiling. Give REGIST_MATMUL_OBJ or Init a TCubeTiling for which GetTiling succeeded.",
            "该 Matmul 没有 Tiling。请向 REGIST_MATMUL_OBJ 或 Init 传入由 GetTiling 成功生成的 TCubeTiling。");
    int64_t m = MIN(tiling->baseM, BASE_LIMIT), n = MIN(tiling->baseN, BASE_LIMIT),
            k = MIN(tiling->baseK, BASE_LIMIT);
    int64_t bits = matmul->left.tensor.element_bits;
    int64_t left = m * k * bits / 8, right = n * k * bits / 8, sum = m * n * SUM_BYTES;
    REQUIRE(call, TILING_BASE_SIZES,
            left <= memories[NPU_L0A].size && right <= memories[NPU_L0B].size &&
                sum <= memories[NPU_L0C].size && MAX(MAX(m, n), k) < BASE_LIMIT,
            tiling->baseM, tiling->baseN, tiling->baseK);
    handles_require(
        call,
        MAX(tiling->stepKa, tiling->stepKb) < BASE_LIMIT &&
            (int64_t)divide_up(MAX(matmul->single.m, 0), m) *
                    divide_up(MAX(matmul->single.n, 0), n) <=
                INT32_MAX / (matmul->outputs_parts ? divide_up(MAX(matmul->single.k, 1), k) : 1));
    REQUIRE(call, TILING_DOUBLE_BUFFERS,
            left * tiling->dbL0A <= memories[NPU_L0A].size &&
                right * tiling->dbL0B <= memories[NPU_L0B].size &&
                sum * tiling->dbL0C <= memories[NPU_L0C].size,
            0);
    bool is_k_inner = !matmul->left.is_transposed && matmul->right.is_transposed;
    int64_t k_step = is_k_inner ? (int64_t)fractal_width(&matmul->left.tensor) : FRACTAL_ROWS;
    REQUIRE(call, TILING_BASE_ALIGNMENT,
            m % FRACTAL_ROWS == 0 && n % FRACTAL_ROWS == 0 && k % k_step == 0, m, n, k);
    REQUIRE(call, TILING_BIAS,
            !matmul->bias.address || n * SUM_BYTES <= memories[NPU_BIAS_TABLE].size, n);
}

/* A field that is not positive is one that a constant tiling leaves out. */
static bool is_sound_depth(int64_t depth, int64_t step, int64_t step_k)
{
    return depth <= 0 || step <= 0 || step_k <= 0 || depth == step * step_k ||
           depth == 2 * step * step_k;
}

static bool holds_whole_steps(int64_t depth, int64_t step, int64_t step_k)
{
    return depth <= 0 || step <= 0 || step_k <= 0 || depth % (step * step_k) == 0;
}

static void require_steps(const struct call *call, const struct npu_matmul *matmul)
{
    const struct npu_cube_tiling *tiling = &matmul->tiling;
    const struct soc *soc = call->core->soc;
    REQUIRE(call, TILING_CORES,
            tiling->usedCoreNum <= (int64_t)MAX(soc->vector_cores, soc->cube_cores),
            tiling->usedCoreNum);
    REQUIRE(call, TILING_WHOLE_STEPS,
            !matmul->loads_in_steps ||
                (holds_whole_steps(tiling->depthA1, tiling->stepM, tiling->stepKa) &&
                 holds_whole_steps(tiling->depthB1, tiling->stepN, tiling->stepKb)),
            tiling->depthA1, tiling->depthB1);
    REQUIRE(call, TILING_DEPTHS,
            is_sound_depth(tiling->depthA1, tiling->stepM, tiling->stepKa) &&
                is_sound_depth(tiling->depthB1, tiling->stepN, tiling->stepKb),
            tiling->depthA1, tiling->depthB1);
    if (!matmul->loads_in_steps || tiling->stepKa <= 0 || tiling->stepKb <= 0 ||
        matmul->single.k <= 0)
        return;
    uint64_t left = divide_up(matmul->single.k, (uint64_t)tiling->baseK * tiling->stepKa);
    uint64_t right = divide_up(matmul->single.k, (uint64_t)tiling->baseK * tiling->stepKb);
    REQUIRE(call, TILING_STEPS,
            (left == 1 || tiling->stepM <= 1) && (right == 1 || tiling->stepN <= 1), 0);
    REQUIRE(call, TILING_STEP_RATIO, left % right == 0 || right % left == 0, left, right);
}

static void require_input(const struct call *call, const struct npu_matmul *matmul,
                          const struct npu_matrix *matrix, int32_t length)
{
    uint64_t bytes =
        (uint64_t)MAX(length, 0) * MAX(matmul->single.k, 0) * matrix->tensor.element_bits / 8;
    if (matrix->tensor.memory == NPU_UB)
        REQUIRE(call, MATMUL_LOCAL_INPUT, matrix->local_bytes >= bytes, matrix->local_bytes, bytes);
}

void object_open(struct object *object, struct npu_site site, const char *name,
                 struct npu_matmul *home)
{
    object->call = call_begin(site, name);
    const struct call *call = &object->call;
    handles_check_memory(call, home, sizeof *home);
    object->home = home;
    object->is_asynchronous = false;
    object->state = *home;
    const struct npu_matmul *matmul = &object->state;
    REQUIRE(call, MATMUL_REGISTERED, matmul->left.tensor.element_bits != 0, 0);
    check_bytes(call, matmul);
    require_tiles(call, matmul);
    require_steps(call, matmul);
    require_input(call, matmul, &matmul->left, matmul->single.m);
    require_input(call, matmul, &matmul->right, matmul->single.n);
}

void object_close(const struct object *object)
{
    *object->home = object->state;
}

struct npu_matmul_output object_output(const struct object *object,
                                       const struct npu_matmul_output *given)
{
    check_typed_tensor(&object->call, &given->tensor);
    handles_require(&object->call, given->tensor.element_bits >= 8);
    REQUIRE_RANGE(&object->call, MATMUL_ATOMIC, given->atomic);
    REQUIRE(&object->call, MATMUL_LOCAL_ATOMIC,
            !given->atomic || given->tensor.memory == NPU_GLOBAL, 0);
    return *given;
}
