// Fills executors as a hand-written aclnn API does, and prints each one's output, or its status.
#include <functional>

#include "aclnn_kernels/contiguous.h"
#include "opdev/make_op_executor.h"

namespace
{

using Steps = std::function<const aclTensor *(const aclTensor *x, aclOpExecutor *executor)>;

aclTensor *View(void *memory, std::vector<int64_t> dims, std::vector<int64_t> strides,
                int64_t offset)
{
    return aclCreateTensor(dims.data(), dims.size(), ACL_FLOAT,
                           strides.empty() ? nullptr : strides.data(), offset, ACL_FORMAT_ND,
                           dims.data(), dims.size(), memory);
}

aclIntArray *Ints(aclOpExecutor *executor, std::vector<int64_t> values)
{
    return executor->AllocIntArray(values.data(), values.size());
}

// The input is [[1, 3, 5], [7, 9, 11]], in every other element. The output is written backwards.
void Call(const char *label, Steps steps)
{
    float values[24], *memory;
    for (int i = 0; i < 24; i++)
        values[i] = i;
    aclrtMalloc((void **)&memory, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(memory, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE);

    auto unique = CREATE_EXECUTOR();
    aclOpExecutor *executor = unique.get();
    const aclTensor *y =
        steps(l0op::Contiguous(View(memory, {2, 3}, {6, 2}, 1), executor), executor);
    int64_t count = y ? y->Numel() : 0;
    const aclTensor *flat = l0op::Reshape(y, Ints(executor, {-1}), executor);
    if (!l0op::ViewCopy(flat, View(memory, {count}, {-1}, 23), executor)) {
        printf("%s: refused\n", label);
        return;
    }
    void *workspace = nullptr;
    uint64_t size = unique->GetWorkspaceSize();
    if (size > 0)
        aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
    unique.ReleaseTo(&executor);
    CommonOpExecutorRun(workspace, size, executor, nullptr);
    aclrtMemcpy(values, sizeof values, memory, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
    printf("%s: %s", label, op::ToString(y->GetViewShape()).GetString());
    for (int i = 0; i < count; i++)
        printf(" %g", values[23 - i]);
    puts("");
}

} // namespace

#define CALL(label, ...)                                                                           \
    Call(label,                                                                                    \
         [](const aclTensor *x, aclOpExecutor *executor) -> const aclTensor * { __VA_ARGS__; })

int main()
{
    using namespace l0op;
    aclrtSetDevice(0);
    CALL("transposed", return Transpose(x, Ints(executor, {-1, 0}), executor));
    CALL("sliced", return Slice(x, Ints(executor, {1, 1}), Ints(executor, {1, -1}), executor));
    CALL("squeezed",
         return SqueezeNd(UnsqueezeNd(x, Ints(executor, {0, -1}), executor), int64_t{0}, executor));
    CALL("joined", const aclTensor *parts[] = {x, x};
         return ConcatD(executor->AllocTensorList(parts, 2), 1, op::DataType::DT_FLOAT, executor));
    CALL("filled", auto value = executor->ConvertToTensor(executor->AllocScalar(2.75),
                                                          op::DataType::DT_INT32);
         return Cast(Fill(nullptr, value, Ints(executor, {2, 1}), executor), op::DataType::DT_FLOAT,
                     executor));
    CALL("two kernels", auto y = executor->AllocTensor(x->GetViewShape(), x->GetDataType());
         ADD_TO_LAUNCHER_LIST_AICORE(
             Affine, OP_INPUT(x, nullptr), OP_OUTPUT(y),
             OP_ATTR(2.0F, 1, false, std::string("plain"), Ints(executor, {10})));
         const aclTensor *parts[] = {x, y}; auto list = executor->AllocTensorList(parts, 2);
         auto sum =
             executor->AllocTensor(x->GetDataType(), op::Format::FORMAT_ND, op::Format::FORMAT_ND);
         INFER_SHAPE(SumAll, OP_INPUT(list), OP_OUTPUT(sum));
         ADD_TO_LAUNCHER_LIST_AICORE(SumAll, OP_INPUT(list), OP_OUTPUT(sum)); return sum);
    CALL("past its memory", return Contiguous(View(x->data, {2}, {1000}, 0), executor));
    CALL("wrong shape", return Reshape(x, op::Shape{4}, executor));
    CALL("absent operator",
         return ADD_TO_LAUNCHER_LIST_AICORE(Nothing, OP_INPUT(x), OP_OUTPUT(x)) ? nullptr : x);
}
