/* IterateBatch: one product after another, each seen as a part of a wider matrix. */
#include <glib.h>

#include "kernels/interface/npupool/device.h"
#include "kernels/model/matmul/products.h"

/* A matrix of the batch: where it starts, and the distance between its rows. In elements. */
struct member {
    uint64_t offset;
    int32_t row_stride;
};

/* `heads` is N times G of the layout, and `batches` its B. */
static struct member find_member(const struct npu_matrix *matrix, uint32_t number, int32_t rows,
                                 int32_t columns, int32_t batches, int32_t heads)
{
    if (matrix->batch_layout == NPU_BATCH_WHOLE_MATRICES)
        return (struct member){(uint64_t)number * rows * columns, columns};
    if (matrix->batch_layout == NPU_BATCH_SBNGD)
        return (struct member){(uint64_t)number * columns, batches * heads * columns};
    heads = MAX(heads, 1);
    return (struct member){((uint64_t)number / heads * rows * heads + number % heads) * columns,
                           heads * columns};
}

static void skip_elements(struct npu_matrix *matrix, uint64_t count)
{
    matrix->tensor = tensor_advanced(&matrix->tensor, count);
    matrix->local_bytes -= MIN(matrix->local_bytes, count * matrix->tensor.element_bits / 8);
}

static void select_left(struct npu_matmul *part, uint32_t number)
{
    struct npu_axes single = part->single;
    bool is_transposed = part->left.is_transposed;
    struct member member =
        find_member(&part->left, number, is_transposed ? single.k : single.m,
                    is_transposed ? single.m : single.k, part->tiling.ALayoutInfoB,
                    part->tiling.ALayoutInfoN * part->tiling.ALayoutInfoG);
    skip_elements(&part->left, member.offset);
    part->whole_m = is_transposed ? member.row_stride : single.m;
    part->whole_ka = is_transposed ? single.k : member.row_stride;
}

static void select_right(struct npu_matmul *part, uint32_t number)
{
    struct npu_axes single = part->single;
    bool is_transposed = part->right.is_transposed;
    struct member member =
        find_member(&part->right, number, is_transposed ? single.n : single.k,
                    is_transposed ? single.k : single.n, part->tiling.BLayoutInfoB,
                    part->tiling.BLayoutInfoN * part->tiling.BLayoutInfoG);
    skip_elements(&part->right, member.offset);
    part->whole_n = is_transposed ? single.n : member.row_stride;
    part->whole_kb = is_transposed ? member.row_stride : single.k;
}

static void require_counts(const struct object *object, uint32_t left_count, uint32_t right_count)
{
    const struct npu_matmul *matmul = &object->state;
    const struct npu_cube_tiling *tiling = &matmul->tiling;
    uint32_t fewer = MIN(left_count, right_count);
    REQUIRE(&object->call, BATCH_COUNTS, fewer > 0 && MAX(left_count, right_count) % fewer == 0,
            left_count, right_count);
    if (matmul->left.batch_layout != NPU_BATCH_WHOLE_MATRICES)
        REQUIRE(&object->call, BATCH_GROUPS,
                (int64_t)tiling->ALayoutInfoG * right_count ==
                    (int64_t)tiling->BLayoutInfoG * left_count,
                left_count, right_count);
}

void products_batch(struct object *object, const struct npu_matmul_output *output,
                    uint32_t left_count, uint32_t right_count)
{
    require_counts(object, left_count, right_count);
    struct npu_matmul *matmul = &object->state;
    const struct npu_matmul whole = *matmul;
    const struct npu_cube_tiling *tiling = &whole.tiling;
    if (tiling->CLayoutInfoG == 1 && MAX(tiling->ALayoutInfoG, tiling->BLayoutInfoG) > 1)
        npu_report_unsupported("IterateBatch that sums over G");
    struct npu_matrix result = whole.result;
    if (output->is_sequential)
        result.batch_layout = NPU_BATCH_WHOLE_MATRICES;
    uint64_t count = MAX(left_count, right_count);
    for (uint32_t number = 0; number < count; number++) {
        select_left(matmul, number * left_count / count);
        select_right(matmul, number * right_count / count);
        if (whole.bias.address && !whole.reuses_bias)
            matmul->bias = tensor_advanced(&whole.bias, (uint64_t)number * whole.single.n);
        struct member member =
            find_member(&result, number, whole.single.m, whole.single.n, tiling->CLayoutInfoB,
                        tiling->CLayoutInfoN * tiling->CLayoutInfoG);
        matmul->whole_kc = member.row_stride;
        struct npu_matmul_output part = products_output_from(output, member.offset);
        part.is_sequential = false;
        products_all(object, &part);
        *matmul = whole;
    }
    products_restart(matmul);
}
