"""The constraints of Matmul, its workspaces and its waits."""

import numpy as np
import pytest

from support.breaches import DIFFERENCE, Breaches
from support.model import Kernels, compile_kernels

CUBE, MIX_1_1 = 1, 2
FRAME = """#include "lib/matmul_intf.h"
using P = TPosition;
using Impl::Detail::NBuffer33MatmulPolicy;
template <typename T = half, P at = P::GM, bool transposes = false,
          LayoutMode layout = LayoutMode::NONE>
using In = MatmulType<at, CubeFormat::ND, T, transposes, layout>;
template <LayoutMode layout> using Laid = In<half, P::GM, false, layout>;
template <const auto &config = CFG_NORM, typename A = In<>, typename C = In<float>,
          template <const auto &, typename...> class Policy = Impl::Detail::MatmulPolicy>
using With = Matmul<A, A, C, In<float>, config, MatmulCallBackFunc<>, Policy>;
template <typename T, bool transposes = false, typename Sum = int32_t>
using Of = Matmul<In<T, P::GM, transposes>, In<T>, In<Sum>>;
using Plain = With<>;
using ToLocal = With<CFG_NORM, In<>, In<float, P::VECIN>>;
using Normal = With<CFG_NORM, Laid<LayoutMode::NORMAL>>;
using Heads = With<CFG_NORM, Laid<LayoutMode::BSNGD>>;
using Nine = With<CFG_MDL, In<>, In<float>, NBuffer33MatmulPolicy>;
#define CONFIG(name, start, ...) constexpr MatmulConfig name = [] { \\
    MatmulConfig c = start; __VA_ARGS__; return c; }();
CONFIG(REORDERED, CFG_MDL, c.enableKdimReorderLoad = true)
CONFIG(CACHED, CFG_NORM, c.enableL1CacheUB = true)
CONFIG(BANKED, CFG_MDL, c.enableL1BankConflictOptimise = true)
CONFIG(TWICE, CFG_NORM, c.enableDoubleCache = true)
CONFIG(PRELOADED, CFG_NORM, c.doMTE2Preload = 1)
CONFIG(AHEAD_OF_M, CFG_MDL, c.doMTE2Preload = 1)
CONFIG(ONE_BIAS, CFG_NORM, c.isBiasBatch = false, c.batchMode = BatchMode::SINGLE_LARGE_THAN_L1)
CONFIG(SHARED, CFG_NORM, c.isA2B2Shared = true)
CONFIG(OUTER, CFG_MDL, c.scheduleType = ScheduleType::OUTER_PRODUCT)
CONFIG(LONG, CFG_NORM, c.intrinsicsCheck = true)
CONFIG(LOOPS, CFG_NORM, c.isNBatch = true)
CONFIG(BASIC, GetBasicConfig(16, 16, 16), )
struct Frame {
    Frame(GM_ADDR *arguments) : given(arguments)
    {
        t.M = t.N = t.Ka = t.Kb = t.singleCoreM = t.singleCoreN = t.singleCoreK = 32;
        t.baseM = t.baseN = t.baseK = 16;
        t.isBias = t.ALayoutInfoG = t.BLayoutInfoG = t.CLayoutInfoG = 1;
        t.ALayoutInfoN = t.BLayoutInfoN = t.CLayoutInfoN = 2;
    }
    template <typename T = half> auto in() { return global<T>(given[0]); }
    template <typename T = float> auto out() { return global<T>(given[1]); }
    template <typename T = float> auto local(uint32_t count, P at = P::VECIN)
    {
        return LocalTensor<T>(at, 0, count);
    }
    GM_ADDR *given;
    TCubeTiling t = {};
    TPipe pipe;
};
#define START(...) __VA_ARGS__ mm; REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &t)
#define FEED(T) mm.SetTensorA(in<T>()); mm.SetTensorB(in<T>())
#define READY(...) START(__VA_ARGS__); FEED(half)
#define WHOLE(...) READY(__VA_ARGS__); mm.IterateAll(out())
#define CASE(name, ...) struct Of##name : Frame { using Frame::Frame; \\
    void run() { __VA_ARGS__; } }; KERNEL(name) { Of##name(arguments).run(); }
"""
REGISTER = "Plain mm; REGIST_MATMUL_OBJ(&pipe, %s)"
BATCH = "mm.IterateBatch(out(), 2, 2, false)"
ON_A2 = {
    "MATMUL_NO_WORKSPACE": REGISTER % "[[nullptr|given[1] + 0]], mm, &t",
    "MATMUL_SMALL_WORKSPACE": REGISTER % "[[given[1]|GetSysWorkSpacePtr()]], mm, &t",
    "MATMUL_BEFORE_BUFFERS": "TBuf<> buffer; [[pipe.InitBuffer(buffer, 32);|]] START(Plain)",
    "MATMUL_OBJECTS": "Plain m[4]; " + REGISTER % "GetSysWorkSpacePtr(), [[mm, &t,|]] "
                      "m[0], &t, m[1], &t, m[2], &t, m[3], &t",
    "MATMUL_REGISTERED": "[[Plain mm|READY(Plain)]]; mm.IterateAll(out())",
    "MATMUL_310P_SETTINGS": "START(With<[[CACHED|CFG_NORM]]>)",
    "MATMUL_950_SETTINGS": "START(With<[[BANKED|CFG_MDL]]>)",
    "MATMUL_TEMPLATE": "START(With<[[PRELOADED|CFG_MDL]]>)",
    "MATMUL_SHARED_TEMPLATE": "START(With<CFG_IBSHARE_NORM>)",
    "MATMUL_CUBE_ONLY": "START(Nine)",
    "MATMUL_GLOBAL_INPUTS": "START(With<CFG_MDL, In<half, P::[[TSCM|GM]]>, In<float>, "
                            "NBuffer33MatmulPolicy>)",
    "MATMUL_BIAS_BATCH": "START(With<[[ONE_BIAS|CFG_NORM]]>)",
    "MATMUL_RESULT_TYPE": "START(Of<int8_t, false, [[int16_t|int32_t]]>)",
    "TILING_BASE_SIZES": "t.baseM = 256, t.baseN = [[256|128]]; WHOLE(Plain)",
    "TILING_DOUBLE_BUFFERS": "t.baseM = 256, t.baseN = 128, t.dbL0C = [[2|1]]; WHOLE(Plain)",
    "TILING_BASE_ALIGNMENT": "t.baseM = [[40|32]]; WHOLE(Plain)",
    "TILING_BIAS": "t.baseN = [[512|256]]; READY(Plain); mm.SetBias(in<float>()); "
                   "mm.IterateAll(out())",
    "TILING_CORES": "t.usedCoreNum = [[99|2]]; WHOLE(Plain)",
    "TILING_DEPTHS": "t.stepM = t.stepKa = 1, t.depthA1 = [[3|2]]; WHOLE(Plain)",
    "TILING_WHOLE_STEPS": "t.stepM = 1, t.stepKa = 2, t.depthA1 = [[3|4]]; WHOLE(With<CFG_MDL>)",
    "MATMUL_PRELOAD": "t.stepKa = [[1|2]]; START(With<AHEAD_OF_M>)",
    "TILING_STEPS": "t.stepKa = t.stepKb = 1, t.stepM = [[2|1]]; WHOLE(With<CFG_MDL>)",
    "TILING_STEP_RATIO": "t.Ka = t.Kb = t.singleCoreK = 96, t.stepKa = 2, t.stepKb = [[3|1]]; "
                         "WHOLE(With<CFG_MDL>)",
    "MATMUL_L1": "TBuf<P::A1> own; pipe.InitBuffer(own, [[512|500]] * 1024); WHOLE(Plain)",
    "MATMUL_CONSTANT_TILES": "t.baseM = [[32|16]]; START(With<BASIC>)",
    "MATMUL_BASIC_BLOCK": "t.singleCoreM = [[24|16]]; WHOLE(With<BASIC>)",
    "MATMUL_SHARED_L0": "t.baseM = 128, t.baseK = [[256|128]]; START(With<SHARED>)",
    "MATMUL_OUTER_PRODUCT": "t.stepM = 2, t.baseK = [[16|32]]; START(With<OUTER>)",
    "MATMUL_NINE_BUFFERS": "t.stepKa = t.stepKb = [[1|2]]; START(Nine)",
    "MATMUL_LONG_ROWS": "t.M = t.singleCoreM = t.N = t.singleCoreN = 1, t.baseK = 1024; "
                        "t.Ka = t.Kb = t.singleCoreK = 65536; WHOLE(With<[[CFG_NORM|LONG]]>)",
    "MATMUL_EMPTY_SHAPE": "START(Plain); mm.SetTail([[0|-1]], 16)",
    "MATMUL_NO_TILES": "READY(Plain); mm.SetSingleShape([[0, 0|16, 16]], 32); mm.Iterate(); "
                       "mm.GetTensorC(out())",
    "MATMUL_SHAPE_FIRST": "[[READY|WHOLE]](Plain); mm.SetOrgShape(32, 32, 32)",
    "MATMUL_DATA_FIRST": "[[READY|START]](Plain); mm.SetSelfDefineData(1)",
    "MATMUL_TRANSPOSED": "START(Of<half, [[false|true]], float>); mm.SetTensorA(in(), true)",
    "MATMUL_NOT_TRANSPOSED": "START(Of<int8_t, true>); mm.SetTensorA(in<int8_t>(), [[false|true]])",
    "MATMUL_NIBBLES_TRANSPOSED": "using T = [[int4b_t|int8_t]]; START(Of<T, true>); "
                                 "mm.SetTensorA(in<T>(), true)",
    "MATMUL_LOCAL_INPUT": "READY(Plain); mm.SetTensorA(local<half>([[512|1024]])); "
                          "mm.IterateAll(out())",
    "MATMUL_BIAS_OFF": "t.isBias = [[0|1]]; START(Plain); mm.SetBias(in<float>())",
    "MATMUL_BIAS_TYPE": "using T = [[int32_t|float]]; START(Matmul<In<>, In<>, In<float>, In<T>>); "
                        "mm.SetBias(in<T>())",
    "MATMUL_BIAS_SIZE": "START(Plain); mm.SetBias(local([[16|32]]))",
    "MATMUL_QUANTIZE_FIRST": "READY(Plain); [[mm.Iterate();|]] mm.SetQuantScalar(0)",
    "MATMUL_QUANTIZATION": "START(Of<int8_t, false, half>); FEED(int8_t); "
                           "[[|mm.SetQuantScalar(0x3f800000);]] mm.IterateAll(out<half>())",
    "MATMUL_HF32": "START(Plain); mm.SetHF32(true)",
    "MATMUL_WAIT": "READY(Plain); mm.IterateAll<false>(out(), 0, false, [[false|true]]); "
                   "mm.WaitIterateAll()",
    "MATMUL_WAIT for a batch": "READY(Normal); "
                               "mm.IterateBatch<[[true|false]], true>(out(), 2, 2, false); "
                               "mm.WaitIterateBatch()",
    "MATMUL_RESULT_WORKSPACE": "READY(ToLocal); auto w = out(); [[|mm.SetWorkspace(w);]] "
                               "mm.Iterate<false>(); mm.GetTensorC<false>(local(256))",
    "MATMUL_RESULT_WORKSPACE_SIZE": "READY(ToLocal); auto w = out()[262144 - [[256|1024]] ]; "
                                    "mm.SetWorkspace(w); mm.Iterate<false>()",
    "MATMUL_LOCAL_RESULT": "READY(ToLocal); mm.Iterate(); "
                           "mm.GetTensorC(local([[128|256]]), 0, true)",
    "MATMUL_LOCAL_ROWS": "t.singleCoreN = [[12|8]]; READY(ToLocal); mm.Iterate(); "
                         "mm.GetTensorC(local(256), 0, true)",
    "MATMUL_ATOMIC": "READY(Plain); mm.IterateAll(out(), [[4|1]])",
    "MATMUL_LOCAL_ATOMIC": "READY(ToLocal); mm.IterateAll(local(1024), [[1|0]])",
    "MATMUL_PARTIAL_SUM": "t.baseM = t.baseN = [[16|32]]; READY(Plain); mm.Iterate(false); "
                          "FEED(half); mm.Iterate(true)",
    "MATMUL_OWN_SUM": "READY(Plain); mm.Iterate(false, local(256, P::[[A1|CO1]]))",
    "MATMUL_OWN_SUM_TYPE": "READY(With<CFG_NORM, In<>, "
                           "MatmulType<P::CO1, CubeFormat::[[ND|NZ]], float>>); "
                           "mm.Iterate(false, local(256, P::CO1))",
    "BATCH_COUNTS": "READY(Normal); mm.IterateBatch(out(), [[3|4]], 2, false)",
    "BATCH_GROUPS": "READY(Heads); mm.IterateBatch(out(), 2, [[1|2]], false)",
    "BATCH_HEADS": "READY(Heads); mm.IterateBatch(out(), [[4, 4|2, 2]], false)",
    "BATCH_DECLARATION": f"READY(With<CFG_[[MDL|NORM]], Laid<LayoutMode::NORMAL>>); {BATCH}",
    "BATCH_INTERLEAVED": "READY(Heads); mm.IterateBatch(out(), 2, 2, [[true|false]])",
    "BATCH_QUANTIZATION": f"READY(Normal); [[mm.SetQuantScalar(0);|]] {BATCH}",
    "BATCH_ASYNCHRONOUS": "READY(Normal); mm.IterateBatch<[[false|true]]>(local(2048), 2, 2, true)",
    "BATCH_L1": "READY(Normal); mm.IterateBatch(out(), [[129, 129|128, 128]], false)",
    "BATCH_TILING": "Normal mm; mm.Init(&t); [[With<BASIC, Laid<LayoutMode::NORMAL>> other; "
                    "other.Init(nullptr)|]]",
    "BATCH_LOOP": "READY(With<[[CFG_NORM|LOOPS]], Laid<LayoutMode::NORMAL>>); auto w = out(); "
                  "mm.SetWorkspace(w); mm.IterateNBatch(2, 1, 1, false)",
    "BATCH_RESULT": "START(Normal); mm.GetBatchTensorC<[[true|false]]>(1, 1)",
}
ON_310P = {
    "MATMUL_NEWER_SETTINGS": "START(With<[[REORDERED|CFG_MDL]]>)",
    "MATMUL_BYTES_TRANSPOSED": "using T = [[int8_t|half]]; START(Of<T, true, [[int32_t|float]]>); "
                               "mm.SetTensorA(in<T>(), true)",
    "MATMUL_SUB_BLOCK": "START(Plain); [[mm.|]]GetSubBlockIdx()",
    "MATMUL_LOCAL_WORKSPACE": "READY(Plain); [[|mm.SetLocalWorkspace(local<uint8_t>(4096));]] "
                              "mm.IterateAll(out())",
    "MATMUL_LOCAL_WORKSPACE size": "READY(Plain); mm.SetLocalWorkspace(local<uint8_t>("
                                   "[[512|1024]])); mm.IterateAll(out())",
    "MATMUL_ALL_LOCALLY": "READY(Plain); mm.SetLocalWorkspace(local<uint8_t>(4096)); "
                          "mm.IterateAll([[local(1024)|out()]])",
    "MATMUL_ASYNCHRONOUS": "READY(Plain); mm.IterateAll<[[false|true]]>(out())",
    "BATCH_310P": f"READY([[Heads|Normal]]); {BATCH}",
}
ON_310B = {
    "MATMUL_SEQUENTIAL": "READY(Plain); mm.IterateAll(out(), 0, [[true|false]])",
    "MATMUL_OLD_PARTIAL_SUM": "t.baseM = t.baseN = 32; READY(Plain); mm.Iterate([[true|false]])",
}
ON_950 = {
    "MATMUL_DOUBLE_CACHE": "START(With<[[TWICE|CFG_NORM]]>)",
    "MATMUL_BIAS_ALIGNMENT": "START(Plain); mm.SetBias(local(64, P::TSCM)[ [[8|16]] ])",
    "BATCH_950": "READY(Normal); mm.IterateBatch([[local(2048)|out()]], 2, 2, false)",
}
# The kinds of kernel in which a case is broken and mended, where they are not both mixed.
KINDS = {"MATMUL_SHARED_TEMPLATE": (CUBE, MIX_1_1), "MATMUL_CUBE_ONLY": (MIX_1_1, CUBE),
         "MATMUL_HF32": (MIX_1_1, CUBE), "MATMUL_L1": (CUBE, CUBE),
         "MATMUL_OUTER_PRODUCT": (CUBE, CUBE), "MATMUL_NINE_BUFFERS": (CUBE, CUBE),
         "MATMUL_OWN_SUM": (CUBE, CUBE), "MATMUL_OWN_SUM_TYPE": (CUBE, CUBE)}
BREACHES = Breaches("matmul", FRAME,
                    {"910B1": ON_A2, "310P3": ON_310P, "310B1": ON_310B, "950": ON_950})


@pytest.mark.parametrize("soc, key", BREACHES.all)
def test_a_breach_is_found_and_its_twin_passes(tmp_path_factory, soc, key):
    BREACHES.check(tmp_path_factory, soc, key, *KINDS.get(key, [MIX_1_1]))


def test_every_constraint_has_a_case():
    assert not BREACHES.untested()


DAMAGES = ["left.tensor.memory = 200", "left.tensor.element_bits = 1", "right.tensor.dtype = 99",
           "bias = s.left.tensor, s.bias.buffer = 60000", "tile = -5", "single.k = INT32_MAX",
           "tiling.baseK = INT32_MAX", "tiling.stepKa = INT32_MAX",
           "is_tile_waiting = true, s.tile = 1000"]
SOURCE = FRAME + """
#define COPY_RESULT LocalTensor<float> seen = local(1024); DataCopy(seen, w, 1024); \\
    PipeBarrier<PIPE_ALL>(); DataCopy(out(), seen, 1024)
#define AHEAD(waits) READY(Plain); auto w = global<float>(given[2]); \\
    mm.IterateAll<false>(w, 0, false, waits)
CASE(unawaited, AHEAD(true); COPY_RESULT; mm.WaitIterateAll())
CASE(unasked, AHEAD(false); COPY_RESULT; mm.End())
CASE(ended, AHEAD(false); mm.End(); COPY_RESULT)
#define LOCALLY(wait) START(With<CFG_NORM, MatmulType<P::VECOUT, CubeFormat::ND, half>>); \\
    LocalTensor<half> ones = local<half>(1024); Duplicate(ones, half(1), 1024); \\
    mm.SetTensorA(ones); mm.SetTensorB(in()); auto w = global<float>(given[2]); \\
    mm.IterateAll<false>(w, 0, false, true); wait; PipeBarrier<PIPE_ALL>(); COPY_RESULT
CASE(local_unawaited, LOCALLY())
CASE(local_awaited, LOCALLY(mm.WaitIterateAll()))
CASE(awaited, AHEAD(true); mm.WaitIterateAll(); COPY_RESULT)
CASE(followed, AHEAD(false); Plain next; next.Init(&t); next.SetTensorA(in());
     next.SetTensorB(in()); next.Iterate(); COPY_RESULT)
CASE(empty, READY(Plain); mm.SetSingleShape(0, 0, 32); mm.Iterate(); mm.GetTensorC(out()))
CASE(left_running, READY(Plain); mm.IterateAll<false>(out()))
CASE(stored_tiling, Plain mm; REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm);
     *(TCubeTiling *)given[2] = t; mm.Init((__gm__ TCubeTiling *)given[2]); FEED(half);
     mm.IterateAll(out()))
CASE(overrun, READY(ToLocal); LocalTensor<float> both = local(1024), first = local(520);
     Duplicate(both, 7.0f, 1024); mm.IterateAll(first); PipeBarrier<PIPE_ALL>();
     DataCopy(out(), both, 1024))
""" + "\n".join(f"CASE(damaged{i}, READY(Plain); auto &s = *(npu_matmul *)&mm; s.{damage}; "
                "mm.GetTensorC(out()))" for i, damage in enumerate(DAMAGES))


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("waits"), SOURCE)


def run(kernels, name):
    return kernels.run(name, [np.ones(1024, np.float16)], [np.zeros(1024, np.float32)],
                       kind=MIX_1_1, workspace_bytes=4096)


@pytest.mark.parametrize("name", ["unawaited", "unasked", "ended", "local_unawaited"])
def test_an_asynchronous_result_is_not_there_before_the_wait(kernels, name):
    (error,) = run(kernels, name).errors
    assert error["kind"] == "core_race" and "WaitIterateAll" in error["message"]


@pytest.mark.parametrize("name", ["awaited", "local_awaited", "followed",
                                  "left_running", "stored_tiling"])
def test_the_result_arrives(kernels, name):
    result = run(kernels, name)
    assert not result.errors and (result.output == 32).all()


def test_an_operator_needs_the_system_workspace(kernels):
    launch = kernels.prepare("left_running", [], MIX_1_1)
    launch.operator_type = b"Product"
    assert kernels.launch(launch) != 0
    assert "GetLibApiWorkSpaceSize" in kernels.records()[0]["finding"]["message"]


def test_an_empty_share_is_named(kernels):
    (error,) = run(kernels, "empty").errors
    assert "SetSingleShape(0, 0)" in error["message"]


def test_the_tilings_older_header_stands_alone(tmp_path):
    source = '#include "lib/matrix/matmul/tiling.h"\nKERNEL(k) { TCubeTiling t; (void)CFG_MDL; }'
    compiled = compile_kernels(tmp_path, source, "910B1")
    assert compiled.returncode == 0, compiled.stderr


def test_a_vector_core_fetches_no_more_than_its_tensor_holds(kernels):
    result = run(kernels, "overrun")
    assert not result.errors and list(result.output) == [32] * 520 + [7] * 504


@pytest.mark.parametrize("number", range(len(DAMAGES)))
def test_a_damaged_object_is_refused(kernels, number):
    result = run(kernels, f"damaged{number}")
    assert result.stopped and [error["kind"] for error in result.errors] == ["misuse"]


# What a card's compiler refuses, by words of our message.
REFUSED = {
    "isEnableChannelSplit needs": "START(With<SPLIT, In<>, "
                                  "MatmulType<P::GM, CubeFormat::[[ND|NZ]], float>>)",
    "needs the MDL template": "START(With<CFG_[[NORM|MDL]], In<>, In<half>, "
                              "NBuffer33MatmulPolicy>)",
    "use IterateAll": "READY(Nine); mm.[[Iterate()|IterateAll(out())]]",
    "needs enableGetTensorC": "READY(With<[[NO_TILES|CFG_NORM]]>); mm.GetTensorC(out())",
    "no member named 'CFG_MDL'": "START(With<[[AscendC|]]::CFG_MDL>)",
    "two matrices of one type": "Mmad(local(8), local<half>(8), local<[[float|half]]>(8), {})",
    "Axpy takes a source of half": "using T = [[half|float]]; "
                                   "Axpy(local<T>(8), local(8), 1.0f, local<uint8_t>(8), 8)",
}


def test_what_a_cards_compiler_refuses_does_not_build(tmp_path):
    def compiled(choice):
        cases = [f"CASE(case{number}, {DIFFERENCE.sub(choice, case)})"
                 for number, case in enumerate(REFUSED.values())]
        configs = ["CONFIG(SPLIT, CFG_NORM, c.isEnableChannelSplit = true)",
                   "CONFIG(NO_TILES, CFG_NORM, c.enableGetTensorC = false)"]
        return compile_kernels(tmp_path, "\n".join([FRAME, *configs, *cases]), "910B1")

    errors, mended = compiled(r"\1").stderr, compiled(r"\2")
    assert [words for words in REFUSED if words not in errors] == []
    assert mended.returncode == 0, mended.stderr
