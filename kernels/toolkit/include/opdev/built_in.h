/*
 * The built-in operators that a hand-written aclnn API puts around its own. Each is a view, or a
 * copy between views. All return null if they fail, or if they are given null.
 */
#ifndef OPDEV_BUILT_IN_H
#define OPDEV_BUILT_IN_H

#include "npupool/device.h"
#include "opdev/checks.h"
#include "opdev/executor.h"

namespace npupool
{

inline aclTensor *view_of(const aclTensor *x, aclOpExecutor *executor)
{
    aclTensor *view = x ? executor->CreateView(x, x->GetViewShape(), x->offset) : nullptr;
    if (view)
        std::copy_n(x->strides, x->view.rank, view->strides);
    return view;
}

inline const aclTensor *dense_copy(const aclTensor *x, op::DataType type, aclOpExecutor *executor)
{
    const aclTensor *y = executor->AllocTensor(x->GetViewShape(), x->GetViewShape(), type,
                                               x->GetStorageFormat(), x->GetOriginalFormat());
    return npu_executor_add_copy(executor, x, y) == ACLNN_SUCCESS ? y : nullptr;
}

/* Returns the part of `x` that has `size` indices from `first` on along the axis. */
inline aclTensor *narrowed(const aclTensor *x, size_t axis, int64_t first, int64_t size,
                           aclOpExecutor *executor)
{
    CHECK_RET(x && first >= 0 && size >= 0 && first + size <= x->view.dims[axis], nullptr);
    aclTensor *part =
        executor->CreateView(x, x->GetViewShape(), x->offset + first * x->strides[axis]);
    CHECK_RET(part, nullptr);
    std::copy_n(x->strides, x->view.rank, part->strides);
    part->view.dims[axis] = size;
    return part;
}

/* Counts an axis from the front, or returns -1 if there is none such. */
inline int64_t axis_of(int64_t axis, size_t rank)
{
    int64_t count = rank;
    return axis < -count || axis >= count ? -1 : (axis + count) % count;
}

} // namespace npupool

namespace l0op
{

inline const aclTensor *Contiguous(const aclTensor *x, aclOpExecutor *executor)
{
    return !x || op::IsContiguous(x) ? x : npupool::dense_copy(x, x->GetDataType(), executor);
}

inline const aclTensor *ViewCopy(const aclTensor *x, const aclTensor *y, aclOpExecutor *executor)
{
    CHECK_RET(x && y, nullptr);
    OP_CHECK_DTYPE_NOT_SAME(x, y, return nullptr);
    OP_CHECK_SHAPE_NOT_EQUAL(x, y, return nullptr);
    return npu_executor_add_copy(executor, x, y) == ACLNN_SUCCESS ? y : nullptr;
}

inline const aclTensor *Cast(const aclTensor *x, op::DataType type, aclOpExecutor *executor)
{
    return !x || x->GetDataType() == type ? x : npupool::dense_copy(x, type, executor);
}

inline const aclTensor *CastOnlyForConvBackward(const aclTensor *x, op::DataType type,
                                                aclOpExecutor *executor)
{
    return Cast(x, type, executor);
}

inline const aclTensor *Transpose(const aclTensor *x, const aclIntArray *order,
                                  aclOpExecutor *executor)
{
    aclTensor *view = npupool::view_of(x, executor);
    CHECK_RET(view && order && order->Size() == x->view.rank, nullptr);
    for (size_t i = 0; i < order->Size(); i++) {
        int64_t axis = npupool::axis_of((*order)[i], x->view.rank);
        CHECK_RET(axis >= 0, nullptr);
        view->view.dims[i] = x->view.dims[axis];
        view->strides[i] = x->strides[axis];
    }
    return npupool::dense_copy(view, x->GetDataType(), executor);
}

inline const aclTensor *Reshape(const aclTensor *x, const op::Shape &shape, aclOpExecutor *executor)
{
    CHECK_RET(x && op::IsContiguous(x) && x->Numel() == shape.GetShapeSize(), nullptr);
    return executor->CreateView(x, shape, x->offset);
}

/* One dimension may be -1, and takes what the others leave. */
inline const aclTensor *Reshape(const aclTensor *x, const aclIntArray *dims,
                                aclOpExecutor *executor)
{
    CHECK_RET(x && dims, nullptr);
    op::Shape shape;
    op::ToShape(dims->GetData(), dims->Size(), shape);
    if (shape.GetShapeSize() < 0)
        std::replace(shape.dims, shape.dims + shape.rank, int64_t{-1},
                     x->Numel() / -shape.GetShapeSize());
    return Reshape(x, shape, executor);
}

inline const aclTensor *UnsqueezeNd(const aclTensor *x, const aclIntArray *axes,
                                    aclOpExecutor *executor)
{
    CHECK_RET(x && axes, nullptr);
    size_t rank = x->view.rank + axes->Size(), next = 0;
    std::vector<bool> is_new(rank);
    for (size_t i = 0; i < axes->Size(); i++) {
        int64_t axis = npupool::axis_of((*axes)[i], rank);
        CHECK_RET(axis >= 0 && !is_new[axis], nullptr);
        is_new[axis] = true;
    }
    op::Shape shape;
    for (size_t axis = 0; axis < rank; axis++)
        shape.AppendDim(is_new[axis] ? 1 : x->view.dims[next++]);
    return Reshape(x, shape, executor);
}

inline const aclTensor *SqueezeNd(const aclTensor *x, const aclIntArray *axes,
                                  aclOpExecutor *executor)
{
    CHECK_RET(x && axes, nullptr);
    std::vector<bool> is_named(x->view.rank, axes->Size() == 0);
    for (size_t i = 0; i < axes->Size(); i++) {
        int64_t axis = npupool::axis_of((*axes)[i], x->view.rank);
        CHECK_RET(axis >= 0, nullptr);
        is_named[axis] = true;
    }
    op::Shape shape;
    for (size_t axis = 0; axis < x->view.rank; axis++)
        if (!is_named[axis] || x->view.dims[axis] != 1)
            shape.AppendDim(x->view.dims[axis]);
    return Reshape(x, shape, executor);
}

inline const aclTensor *UnsqueezeNd(const aclTensor *x, int64_t axis, aclOpExecutor *executor)
{
    return UnsqueezeNd(x, executor->AllocIntArray(&axis, 1), executor);
}

inline const aclTensor *SqueezeNd(const aclTensor *x, int64_t axis, aclOpExecutor *executor)
{
    return SqueezeNd(x, executor->AllocIntArray(&axis, 1), executor);
}

/* A size of -1 goes to the end of its axis. */
inline const aclTensor *Slice(const aclTensor *x, const aclIntArray *firsts,
                              const aclIntArray *sizes, aclOpExecutor *executor)
{
    CHECK_RET(x && firsts && sizes, nullptr);
    CHECK_RET(firsts->Size() == x->view.rank && sizes->Size() == x->view.rank, nullptr);
    for (size_t axis = 0; x && axis < x->view.rank; axis++) {
        int64_t first = (*firsts)[axis], size = (*sizes)[axis];
        x = npupool::narrowed(x, axis, first, size == -1 ? x->view.dims[axis] - first : size,
                              executor);
    }
    return x ? npupool::dense_copy(x, x->GetDataType(), executor) : nullptr;
}

inline const aclTensor *ConcatD(const aclTensorList *parts, int64_t dim, op::DataType type,
                                aclOpExecutor *executor)
{
    CHECK_RET(parts && parts->Size() > 0, nullptr);
    op::Shape shape = (*parts)[0]->GetViewShape();
    int64_t axis = npupool::axis_of(dim, shape.rank), first = 0;
    CHECK_RET(axis >= 0, nullptr);
    for (size_t i = 1; i < parts->Size(); i++)
        shape[axis] += (*parts)[i]->view.dims[axis];
    const aclTensor *whole = executor->AllocTensor(shape, type);
    for (size_t i = 0; i < parts->Size(); i++) {
        const aclTensor *part = (*parts)[i];
        aclTensor *room = npupool::narrowed(whole, axis, first, part->view.dims[axis], executor);
        CHECK_RET(room && npu_executor_add_copy(executor, part, room) == ACLNN_SUCCESS, nullptr);
        first += part->view.dims[axis];
    }
    return whole;
}

/* The first tensor holds the same dimensions as the array. */
inline const aclTensor *Fill(const aclTensor *, const aclTensor *value, const aclIntArray *dims,
                             aclOpExecutor *executor)
{
    aclTensor *repeated = npupool::view_of(value, executor);
    CHECK_RET(repeated && dims && value->Numel() == 1, nullptr);
    op::Shape shape;
    op::ToShape(dims->GetData(), dims->Size(), shape);
    repeated->view = shape;
    std::fill_n(repeated->strides, shape.rank, 0);
    return npupool::dense_copy(repeated, value->GetDataType(), executor);
}

/* With no executor to make a view, this renames the format of the tensor itself. */
inline const aclTensor *ReFormat(const aclTensor *x, op::Format format,
                                 aclOpExecutor *executor = nullptr)
{
    aclTensor *y = executor ? npupool::view_of(x, executor) : const_cast<aclTensor *>(x);
    CHECK_RET(y, nullptr);
    y->SetViewFormat(format);
    y->SetOriginalFormat(format);
    y->SetStorageFormat(format);
    return y;
}

inline const aclTensor *TransData(const aclTensor *x, op::Format format, int64_t, aclOpExecutor *)
{
    if (!x || x->GetStorageFormat() == format)
        return x;
    npu_report_unsupported("l0op::TransData");
    return nullptr;
}

inline const aclTensor *TransDataSpecial(const aclTensor *x, op::Format format, int64_t groups,
                                         aclOpExecutor *executor)
{
    return TransData(x, format, groups, executor);
}

} // namespace l0op

#endif
