// Calls the operators as a user's program would. Each line of output is "NAME: OUTCOME".
#include <cstdio>
#include <vector>

#include "acl/acl.h"
#include "aclnn_add_at.h"
#include "aclnn_affine.h"
#include "aclnn_step_up.h"
#include "aclnn_step_up_v2.h"
#include "aclnn_sum_all.h"

namespace
{

aclrtStream stream;
aclOpExecutor *executor;
uint64_t workspaceSize;

template <typename T, aclDataType TYPE>
struct Tensor {
    explicit Tensor(std::vector<T> values, std::vector<int64_t> shape = {}) : count(values.size())
    {
        if (shape.empty())
            shape.push_back(count);
        size_t size = count * sizeof(T);
        aclrtMalloc(&address, size + 1, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemcpy(address, size, values.data(), size, ACL_MEMCPY_HOST_TO_DEVICE);
        handle = aclCreateTensor(shape.data(), shape.size(), TYPE, nullptr, 0, ACL_FORMAT_ND,
                                 shape.data(), shape.size(), address);
    }

    void Print() const
    {
        std::vector<T> values(count);
        size_t size = count * sizeof(T);
        aclrtMemcpy(values.data(), size, address, size, ACL_MEMCPY_DEVICE_TO_HOST);
        for (T value : values)
            std::printf(" %g", static_cast<double>(value));
    }

    size_t count;
    void *address;
    aclTensor *handle;
};

using Floats = Tensor<float, ACL_FLOAT>;
using Integers = Tensor<int32_t, ACL_INT32>;

void Report(const char *name, int status)
{
    const char *message = aclGetRecentErrMsg();
    std::printf("%s: %d %s\n", name, status, message ? message : "");
}

template <typename Launch, typename Output>
void Run(const char *name, aclnnStatus status, Launch launch, const Output &output)
{
    void *workspace = nullptr;
    if (status == 0 && workspaceSize > 0)
        status = aclrtMalloc(&workspace, workspaceSize, ACL_MEM_MALLOC_HUGE_FIRST);
    if (status == 0)
        status = launch(workspace, workspaceSize, executor, stream);
    if (status == 0)
        status = aclrtSynchronizeStreamWithTimeout(stream, 5000);
    if (status != 0)
        return Report(name, status);
    std::printf("%s:", name);
    output.Print();
    std::printf("\n");
}

template <typename Output>
void Affine(const char *name, aclTensor *x, aclTensor *bias, bool negate, const char *mode,
            aclIntArray *taps, const Output &y)
{
    Run(name,
        aclnnAffineGetWorkspaceSize(x, bias, 2.5, -3, negate, const_cast<char *>(mode), taps,
                                    y.handle, &workspaceSize, &executor),
        aclnnAffine, y);
}

void CallAffine()
{
    Floats x({1, 2, 4}), bias({10, 20, 30}), y({0, 0, 0}), empty({});
    Integers wholeX({1, 2, 4}), wholeY({0, 0, 0});
    int64_t values[] = {1, 2, 3};
    aclIntArray *taps = aclCreateIntArray(values, 3);
    Affine("defaults", x.handle, nullptr, false, nullptr, nullptr, y);
    Affine("everything", x.handle, bias.handle, true, "plain", taps, y);
    Affine("integers", wholeX.handle, nullptr, false, nullptr, taps, wholeY);
    Affine("empty", empty.handle, nullptr, false, "fail", taps, empty);
    Affine("null input", nullptr, nullptr, false, nullptr, taps, y);
    Affine("mixed types", wholeX.handle, nullptr, false, nullptr, taps, y);
    Affine("failed tiling", x.handle, nullptr, false, "fail", taps, y);
    Affine("no blocks", x.handle, nullptr, false, "no blocks", taps, y);
    Affine("overrun", Floats(std::vector<float>(200)).handle, nullptr, false, nullptr, taps, y);
    aclDestroyIntArray(taps);
}

void CallSumAll()
{
    Floats row({1, 2, 3}), column({10, 20, 30}, {3, 1}), y({9, 9, 9});
    const aclTensor *members[] = {row.handle, column.handle};
    aclTensorList *list = aclCreateTensorList(members, 2);
    Run("list", aclnnSumAllGetWorkspaceSize(list, y.handle, &workspaceSize, &executor), aclnnSumAll,
        y);
    std::printf("workspace: %lu\n", workspaceSize);
    if (aclnnSumAllGetWorkspaceSize(list, y.handle, &workspaceSize, &executor) == 0)
        Report("no workspace", aclnnSumAll(nullptr, 0, executor, stream));
    aclDestroyTensorList(list);
}

void CallAddAt()
{
    Floats self({1, 2, 3, 4});
    int32_t seven = 7;
    int64_t values[] = {3, 1};
    aclScalar *amount = aclCreateScalar(&seven, ACL_INT32);
    aclIntArray *places = aclCreateIntArray(values, 2);
    aclnnStatus status =
        aclnnAddAtGetWorkspaceSize(self.handle, amount, places, &workspaceSize, &executor);
    aclDestroyScalar(amount);
    aclDestroyIntArray(places);
    if (status == 0)
        aclSetAclOpExecutorRepeatable(executor);
    Run("in place", status, aclnnAddAt, self);
    Run("repeated", status, aclnnAddAt, self);
    if (status == 0)
        aclDestroyAclOpExecutor(executor);
}

void CallStepUp()
{
    Floats x({0.5, 1.5}), y({0, 0});
    Integers wholeX({1, 2}), wholeY({0, 0});
    Run("template", aclnnStepUpGetWorkspaceSize(x.handle, 2, y.handle, &workspaceSize, &executor),
        aclnnStepUp, y);
    Run("version 2",
        aclnnStepUpV2GetWorkspaceSize(wholeX.handle, 50, true, wholeY.handle, &workspaceSize,
                                      &executor),
        aclnnStepUpV2, wholeY);
    Run("unselected", aclnnStepUpGetWorkspaceSize(x.handle, 3, y.handle, &workspaceSize, &executor),
        aclnnStepUp, y);
}

void MisuseMemory()
{
    void *address;
    char bytes[256] = {};
    Report("no bytes", aclrtMalloc(&address, 0, ACL_MEM_MALLOC_HUGE_FIRST));
    aclrtMalloc(&address, 10, ACL_MEM_MALLOC_HUGE_FIRST);
    Report("over capacity", aclrtMemcpy(address, 10, bytes, 11, ACL_MEMCPY_HOST_TO_DEVICE));
    Report("into padding", aclrtMemcpy(address, 64, bytes, 64, ACL_MEMCPY_HOST_TO_DEVICE));
    Report("past padding", aclrtMemcpy(bytes, 256, address, 65, ACL_MEMCPY_DEVICE_TO_HOST));
    aclrtFree(address);
    Report("freed twice", aclrtFree(address));
}

void DescribeTensor()
{
    int64_t dims[] = {8, 2048};
    aclTensorDesc *description = aclCreateTensorDesc(ACL_FLOAT16, 2, dims, ACL_FORMAT_ND);
    std::printf("description: %zu %zu %ld\n", aclGetTensorDescElementCount(description),
                aclGetTensorDescSize(description), aclGetTensorDescDim(description, 1));
    aclDestroyTensorDesc(description);
}

} // namespace

int main()
{
    aclInit(nullptr);
    Report("no device", aclrtCreateStream(&stream));
    Report("second device", aclrtSetDevice(1));
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    CallAffine();
    CallSumAll();
    CallAddAt();
    CallStepUp();
    MisuseMemory();
    DescribeTensor();
    aclrtDestroyStream(stream);
    aclrtResetDevice(0);
    return aclFinalize();
}
