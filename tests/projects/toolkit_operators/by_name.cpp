// Calls the operators by name, and prints each call's outputs, or its status.
#include <cstdio>
#include <vector>

#include "acl/acl_op_compiler.h"

namespace
{

const int64_t LENGTH = 3;

struct Tensors {
    std::vector<aclTensorDesc *> descriptions;
    std::vector<aclDataBuffer *> buffers;

    Tensors &Add(std::vector<float> values)
    {
        size_t size = sizeof(float) * LENGTH;
        void *address = nullptr;
        aclrtMalloc(&address, size, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemcpy(address, size, values.data(), size, ACL_MEMCPY_HOST_TO_DEVICE);
        descriptions.push_back(aclCreateTensorDesc(ACL_FLOAT, 1, &LENGTH, ACL_FORMAT_ND));
        buffers.push_back(aclCreateDataBuffer(address, size));
        return *this;
    }

    Tensors &LeaveOut()
    {
        descriptions.push_back(aclCreateTensorDesc(ACL_DT_UNDEFINED, 0, {}, ACL_FORMAT_UNDEFINED));
        buffers.push_back(aclCreateDataBuffer(nullptr, 0));
        return *this;
    }
};

void Call(const char *label, const char *opType, Tensors in, aclopAttr *attr,
          bool usesModel = false)
{
    Tensors out = Tensors().Add({0, 0, 0});
    aclError status =
        usesModel
            ? aclopExecuteV2(opType, in.buffers.size(), in.descriptions.data(), in.buffers.data(),
                             1, out.descriptions.data(), out.buffers.data(), attr, {})
            : aclopCompileAndExecuteV2(opType, in.buffers.size(), in.descriptions.data(),
                                       in.buffers.data(), 1, out.descriptions.data(),
                                       out.buffers.data(), attr, ACL_ENGINE_SYS, ACL_COMPILE_SYS,
                                       {}, {});
    float y[LENGTH];
    aclrtMemcpy(y, sizeof y, aclGetDataBufferAddr(out.buffers[0]), sizeof y,
                ACL_MEMCPY_DEVICE_TO_HOST);
    if (status == ACL_SUCCESS)
        printf("%s: %g %g %g\n", label, y[0], y[1], y[2]);
    else
        printf("%s: status %d\n", label, status);
}

} // namespace

int main()
{
    aclInit(nullptr);
    aclrtSetDevice(0);
    const std::vector<float> x = {1, 2, 3};
    aclopAttr *attr = aclopCreateAttr();
    Call("no attributes", "Affine", Tensors().Add(x), attr);
    aclopSetAttrBool(attr, "negate", 0);
    aclopSetAttrInt(attr, "shift", 5);
    aclopSetAttrFloat(attr, "scale", 0.5F);
    Call("defaults", "Affine", Tensors().Add(x).LeaveOut(), attr);
    const int64_t taps[] = {1, 2, 3};
    aclopSetAttrListInt(attr, "taps", 3, taps);
    aclopSetAttrBool(attr, "negate", 2);
    Call("everything", "Affine", Tensors().Add(x).Add({10, 20, 30}), attr);
    Call("too many", "Affine", Tensors().Add(x).Add(x).Add(x), attr);
    aclopSetAttrString(attr, "mode", "fail");
    Call("failed tiling", "Affine", Tensors().Add(x), attr);
    aclopSetAttrInt(attr, "scale", 1);
    Call("wrong type", "Affine", Tensors().Add(x), attr);
    aclopDestroyAttr(attr);
    Call("dynamic", "SumAll", Tensors().Add(x).Add(x), nullptr);
    Call("unknown", "Nothing", Tensors().Add(x), nullptr);
    aclopSetModelDir("models");
    Call("model", "SumAll", Tensors().Add(x), nullptr, true);
    Call("model of another shape", "SumAll", Tensors().Add(x).Add(x), nullptr, true);
}
