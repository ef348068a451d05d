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

/* Moves an input on to one of its batch. Gives the lengths that the wider matrix has. */
static void select_input(struct npu_matrix *matrix, uint32_t number, int32_t batches, int32_t heads,
                         int32_t *rows, int32_t *columns)
{
    int32_t *outer = matrix->is_transposed ? columns : rows;
    int32_t *inner = matrix->is_transposed ? rows : columns;
    struct member member = find_member(matrix, number, *outer, *inner, batches, heads);
    *inner = member.row_stride;
    matrix->tensor = tensor_advanced(&matrix->tensor, member.offset);
    matrix->local_bytes -=
        MIN(matrix->local_bytes, member.offset * matrix->tensor.element_bits / 8);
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
        matmul->whole_m = whole.single.m;
        matmul->whole_n = whole.single.n;
        matmul->whole_ka = matmul->whole_kb = whole.single.k;
        select_input(&matmul->left, number * left_count / count, tiling->ALayoutInfoB,
                     tiling->ALayoutInfoN * tiling->ALayoutInfoG, &matmul->whole_m,
                     &matmul->whole_ka);
        select_input(&matmul->right, number * right_count / count, tiling->BLayoutInfoB,
                     tiling->BLayoutInfoN * tiling->BLayoutInfoG, &matmul->whole_kb,
                     &matmul->whole_n);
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
