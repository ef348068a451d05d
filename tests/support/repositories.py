"""Miniature checkouts, laid out as ops-blas and ops-cv are."""

import shutil

from support.paths import PROBLEMS, PROJECTS

COPY_OUT = "DataCopy(to, tile, LENGTH);"
BLAS_KERNEL = """#include "kernel_operator.h"
#include "../../tiles/tile.h"
using namespace AscendC;
__global__ __aicore__ void smove_kernel(GM_ADDR source, GM_ADDR target)
{
    GlobalTensor<float> from, to;
    from.SetGlobalBuffer((__gm__ float *)source);
    to.SetGlobalBuffer((__gm__ float *)target);
    LocalTensor<float> tile(TPosition::VECIN, 0, LENGTH);
    DataCopy(tile, from, LENGTH);
    PipeBarrier<PIPE_ALL>();
    PRINTF("built for %%d\\n", __NPU_ARCH__);
    %s
}
void smove(void *x, void *y) { smove_kernel<<<1, nullptr, nullptr>>>((GM_ADDR)x, (GM_ADDR)y); }
""" % COPY_OUT
BLAS_CALL = """#include "acl/acl.h"
#include "cann_ops_blas.h"
static float moved()
{
    float values[2][64] = {{1.5F}, {2.5F}};
    void *memory[2];
    aclrtSetDevice(0);
    for (int i = 0; i < 2; i++) {
        aclrtMalloc(&memory[i], 256, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemcpy(memory[i], 256, values[i], 256, ACL_MEMCPY_HOST_TO_DEVICE);
    }
    smove(memory[0], memory[1]);
    aclrtMemcpy(values[1], 256, memory[1], 256, ACL_MEMCPY_DEVICE_TO_HOST);
    return values[1][0];
}
"""
# It shows how it was called, and stands for a test that the vendor's compiler would build.
BLAS_BUILD = """set -e
git clone -q https://gitcode.com/cann/ops-tensor.git build/third_party/ops-tensor
mkdir -p build/test/move/smove
printf '#!/bin/sh\\necho "%s: test pass"\\n' "$* $(cat build/third_party/ops-tensor/staged)" \\
    >build/test/move/smove/smove_test
chmod +x build/test/move/smove/smove_test
"""
BLAS = {
    "build.sh": BLAS_BUILD,
    "docs/manual.md": "",
    "include/cann_ops_blas.h": "void smove(void *x, void *y);\n",
    "blas/common/helper/note.cpp": '#include "log/log.h"\nvoid note() { OP_LOGD(string("a")); }\n',
    "blas/tiles/tile.h": "constexpr int LENGTH = 64;\n",
    "blas/move/arch22/smove_kernel.cpp": BLAS_KERNEL,
    "blas/move/arch35/smove_kernel.cpp": BLAS_KERNEL,
    "blas/other/arch22/sother_kernel.cpp": "#error This operator is not needed.\n",
    "test/other/sother/CMakeLists.txt": "",
    "test/frame/test_main.cpp": """#include <gtest/gtest.h>
int main(int argc, char **argv) { testing::InitGoogleTest(&argc, argv); return RUN_ALL_TESTS(); }
""",
    "test/move/smove/CMakeLists.txt": "",
    "test/move/smove/arch22/smove_test.cpp": BLAS_CALL + """#include <cstdio>
int main() { puts(moved() == 1.5F ? "[Success] verification passed." : "[Failed] It differs."); }
""",
    "test/move/smove/arch35/smove_test.cpp": BLAS_CALL + """#include <gtest/gtest.h>
TEST(Move, Copies) { EXPECT_EQ(moved(), 1.5F); }
""",
}

UNIT_TEST = """#include <gtest/gtest.h>
#include "base/registry/op_impl_space_registry_v2.h"
#include "op_tiling_context_builder.h"
using namespace gert;
static Tensor tensor({{5, 4096}, {5, 4096}}, {ge::FORMAT_ND, ge::FORMAT_ND}, kOnHost,
                     ge::DT_FLOAT16, nullptr);
static auto space = DefaultOpImplSpaceRegistryV2::GetInstance().GetSpaceRegistry();
TEST(Sinh, TilesForAMadeUpChip)
{
    fe::PlatFormInfos chip;
    chip.Init();
    chip.SetPlatformRes("SoCInfo", {{"ai_core_cnt", "4"}, {"core_type_list", "AICore"}});
    auto holder = OpTilingContextBuilder().OpType("SinhCustom").IONum(1, 1).PlatformInfo(&chip)
                      .InputTensors({&tensor}).OutputTensors({&tensor}).Build();
    ASSERT_EQ(space->GetOpImpl("SinhCustom")->tiling(holder.GetContext()), ge::GRAPH_SUCCESS);
    EXPECT_EQ(holder.GetContext()->GetBlockDim(), %d);
}
TEST(Sinh, InfersItsShape)
{
    auto holder = OpInferShapeContextBuilder().IONum(1, 1).InputTensors({&tensor})
                      .OutputTensorDesc(0, ge::DT_FLOAT16, ge::FORMAT_ND, ge::FORMAT_ND).Build();
    space->GetOpImpl("SinhCustom")->infer_shape(holder.GetContext());
    EXPECT_EQ(*holder.GetContext()->GetOutputShape(0), Shape({5, 512}));
    EXPECT_EQ(space->GetOpImpl("Absent"), nullptr);
}
"""
CV = {
    "build.sh": "exit 9\n",
    "cmake/func.cmake": "",
    "common/inc/shared.h": "long blocks_of(long length);\n",
    "common/src/op_host/shared.cpp": """#include "util/math_util.h"
long blocks_of(long length) { return Ops::Base::CeilDiv(length, 8L); }
""",
    "image/sinh_custom/op_host/infer.cpp": """#include "log/log.h"
#include "shared.h"
static ge::graphStatus Infer(gert::InferShapeContext *context)
{
    OP_CHECK_NULL_WITH_CONTEXT(context, context->GetInputShape(0));
    *context->GetOutputShape(0) = {5, blocks_of(context->GetInputShape(0)->GetDim(1) - 1)};
    return ge::GRAPH_SUCCESS;
}
IMPL_OP_INFERSHAPE(SinhCustom).InferShape(Infer);
""",
    "image/sinh_custom/tests/ut/op_host/test_sinh.cpp": UNIT_TEST % 4,
}
# The two functions that the caller uses, written by hand.
OWN_API = {
    "image/sinh_custom/op_api/aclnn_sinh_custom.h": """#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"
extern "C" ACLNN_API aclnnStatus
aclnnSinhCustomGetWorkspaceSize(const aclTensor *, aclTensor *, uint64_t *, aclOpExecutor **);
extern "C" ACLNN_API aclnnStatus aclnnSinhCustom(void *, uint64_t, aclOpExecutor *, aclrtStream);
""",
    "image/sinh_custom/op_api/aclnn_sinh_custom.cpp": """#include "aclnn_sinh_custom.h"
#include "aclnn_kernels/contiguous.h"
#include "opdev/make_op_executor.h"
aclnnStatus aclnnSinhCustomGetWorkspaceSize(const aclTensor *x, aclTensor *y, uint64_t *size,
                                            aclOpExecutor **result)
{
    auto unique = CREATE_EXECUTOR();
    aclOpExecutor *executor = unique.get();
    auto sinh = executor->AllocTensor(x->GetViewShape(), x->GetDataType());
    ADD_TO_LAUNCHER_LIST_AICORE(SinhCustom, OP_INPUT(x), OP_OUTPUT(sinh));
    CHECK_RET(l0op::ViewCopy(sinh, y, executor), ACLNN_ERR_INNER_NULLPTR);
    puts("by hand");
    *size = unique->GetWorkspaceSize();
    unique.ReleaseTo(result);
    return ACLNN_SUCCESS;
}
aclnnStatus aclnnSinhCustom(void *space, uint64_t size, aclOpExecutor *executor, aclrtStream stream)
{
    return CommonOpExecutorRun(space, size, executor, stream);
}
""",
}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def write_blas(folder):
    return write_files(folder, BLAS)


def write_cv(folder):
    shutil.copytree(PROBLEMS / "sinh/solution", folder / "image/sinh_custom")
    caller = (PROJECTS / "sinh_caller/main.cpp").read_text().replace('"aclnn_', '"aclnnop/aclnn_')
    return write_files(folder, CV | {"image/sinh_custom/examples/test_aclnn_sinh.cpp": caller})
