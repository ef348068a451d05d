"""The constraints of the high-level calls, and the temporary space that they take."""

import numpy as np
import pytest

from support.breaches import Breaches
from support.model import Kernels, compile_kernels

FRAME = """
template <typename T> T &named(T &&value) { return value; }
struct Frame {
    Frame(GM_ADDR *arguments) : g(global<float>(arguments[1]))
    {
        DataCopy(LocalTensor<float>(TPosition::VECCALC, 0, 8 * 4096), global<float>(arguments[0]),
                 8 * 4096);
        PipeBarrier<PIPE_ALL>();
    }
    template <typename T = float> LocalTensor<T> t(uint32_t number, uint32_t count = 4096)
    {
        return LocalTensor<T>(TPosition::VECCALC, number * 16384, count);
    }
    LocalTensor<half> h(uint32_t number) { return t<half>(number); }
    LocalTensor<uint8_t> room(uint32_t bytes = 16384) { return t<uint8_t>(7, bytes); }
    void take(uint32_t bytes) { TBuf<> buffer; GetTPipePtr()->InitBuffer(buffer, bytes); }
    GlobalTensor<float> g;
    LocalTensor<float> a = t(0), b = t(1), c = t(2), d = t(3), e = t(4), f = t(5);
};
constexpr SoftmaxConfig PLAIN = {};
constexpr SoftmaxConfig PACKED = {true, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
constexpr LayerNormConfig ONLY_OUTPUT = {false, false, true};
constexpr NormalizeConfig BY_COLUMNS = {ReducePattern::RA};
constexpr CumSumConfig SKLANSKY = {true, false, false, CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY};
constexpr AscendQuantConfig WORKS_IN_1024 = {0, 0, 0, 1024};
#define CASE(name, ...) struct Of##name : Frame { using Frame::Frame; \\
    void run() { __VA_ARGS__; } }; KERNEL(name) { Of##name(arguments).run(); }
"""
QUANTIZED = "t<int8_t>(1), h(0)"
TOP = "(b, t<int32_t>(2), a, t<int32_t>(3), t<bool>(4),"
TOP_IN_ROOM = f"TopK{TOP} room([[256|1280]]), 1, {{}}, {{1, 64, 40}})"
BROADCAST = "uint32_t to[] = {%s}, from[] = {%s}; Broadcast<float, %s>(b, a, to, from)"
FINALIZE = "WelfordFinalize(c, d, a, b, named(WelfordFinalizePara{%s}))"
LAYER_NORM = "(b, c, d, a, e, f, 1.0f, {2, 8, 8}, {})"
ON_A2 = {
    "ROUTINE_MEMORY": "Sin(b, LocalTensor<float>(TPosition::[[A1|VECIN]], 0, 8), 8)",
    "ROUTINE_ALIGNMENT": "Sum(b[ [[1|8]] ], a, {2, 8, 8})",
    "ROUTINE_IN_PLACE": "Silu([[a|b]], a, 64)",
    "ROUTINE_IN_PLACE in part": "Swish(a[ [[56|64]] ], a, 64, 1.0f)",
    "ROUTINE_IN_PLACE gated": "GeGLU([[a|c]], a, b, 64)",
    "ROUTINE_OVERLAP": "[[Tanh|Gelu]](a, a, 64)",
    "ROUTINE_OVERLAP weights": "RmsNorm([[b|a]], a, b, 1.0f, {1, 1, 8, 8})",
    "ROUTINE_ROOM_GIVEN": "Sin(b, a, room([[64|768]]), 64)",
    "ROUTINE_ROOM_GIVEN rows": "SoftMax(b, a, room([[256|4384]]), SoftMaxTiling{1, 1024})",
    "ROUTINE_ROOM_GIVEN records": "Sort<float, true>(b, a, t<uint32_t>(2), "
                                  "named(t(3, [[32|256]])), 4)",
    "ROUTINE_ROOM_GIVEN reduction": "uint32_t shape[] = {4, 256}; "
                                    "ReduceSum<float, Pattern::Reduce::AR, [[false|true]]>"
                                    "(b, a, room(32), shape, true)",
    "ROUTINE_ROOM_GIVEN running": "CumSum(b, c, a, named(room([[256|8192]])), {2, 64})",
    "ROUTINE_ROOM_GIVEN sum": "Sum(b, a, room([[64|256]]), {1, 4096, 4096})",
    "ROUTINE_ROOM_GIVEN mean": "Mean<half, float>(h(1), h(0), room([[256|1056]]), {1, 256, 256})",
    "ROUTINE_ROOM_GIVEN top": TOP_IN_ROOM,
    "ROUTINE_ROOM_GIVEN column": "uint32_t to[] = {8, 100}, from[] = {8, 1}; "
                                 "auto r = room([[256|3584]]); "
                                 "Broadcast<float, 2, 1>(b, a, to, from, r)",
    "ROUTINE_ROOM_GIVEN pad": "Pad(b, a, named(PadParams(1, 1, 0)), room([[256|1024]]), "
                              "named(PadTiling{4, 6}))",
    "ROUTINE_ROOM_GIVEN select": "Select(b, a, 1.0f, t<bool>(2, 32), room([[256|1024]]), "
                                 "{1, 32, 32})",
    "ROUTINE_ROOM_GIVEN dropout": "DropOut(b, a, t<uint8_t>(2), room([[32|512]]), 0.5f, "
                                  "{1, 32, 32})",
    "ROUTINE_ROOM_GIVEN dequantize": "AscendDequant(b, t<int32_t>(0), c, room([[256|2336]]), "
                                     "{1, 256, 256})",
    "ROUTINE_ROOM_GIVEN softmax": "SimpleSoftMax(h(1), h(2), h(3), h(0), room([[256|4096]]), "
                                  "SoftMaxTiling{1, 1024})",
    "ROUTINE_ROOM_GIVEN welford": "WelfordUpdate(b, c, d, e, a, room([[32|512]]), {1, 8, 8, 1})",
    "ROUTINE_ROOM_LEFT": "TPipe pipe; take([[192|190]] * 1024); Tanh(b, a, 64)",
    "ROUTINE_ROOM_LEAST": "Erf(h(1), h(0), room([[1024|2048]]), 64)",
    "ROUTINE_ROOM_OVERWRITES": "Tanh(b, a, t<uint8_t>([[0|2]]), 64)",
    "ROUTINE_ROOM_OVERWRITES left": "TPipe pipe; take([[0|32768]]); Tanh(b, a, 64)",
    "ROUTINE_ROOM_OVERLAP": "Tanh(c, a, t<uint8_t>(1, [[32768|16384]]), 64)",
    "ROUTINE_ROW_LENGTH": "Sum(b, a, {2, 8, [[9|8]]})",
    "ROUTINE_ROW_STARTS": "Mean(b, a, {2, [[7|8]], 7})",
    "ROUTINE_ROW_STARTS softmax": "SoftMax(b, a, SoftMaxTiling(), {2, [[7|8]], 2, 7})",
    "ROUTINE_ROW_BLOCKS": "LayerNorm(b, c, d, a, e, f, 1.0f, "
                          "named(LayerNormTiling{1, 2, [[7|8]], 7}))",
    "ROUTINE_EMPTY_ROWS": "CumSum(b, c, a, {[[0|1]], 8})",
    "SOURCE_SIZES": "Fmod(c, t(0, 64), t(1, [[128|64]]))",
    "SOFTMAX_BASIC_BLOCK": "SoftMax<float, false, true>(b, a, SoftMaxTiling{[[4|8]], 64})",
    "SOFTMAX_MODE": "SoftMax<float, false, false, [[PACKED|PLAIN]]>(b, a, SoftMaxTiling{1, 8})",
    "FLASH_OWN_MAX": "SoftmaxFlashV2<float, true, false, false, false, [[PLAIN|PACKED]]>"
                     "(b, f, c, d, a, e, c, d, SoftMaxTiling{1, 8})",
    "NORM_BASIC_BLOCK": "RmsNorm<float, true>(b, a, c, 1.0f, {1, 8, [[32|64]]})",
    "NORM_REUSE": "LayerNorm<half, [[true|false]]>(h(1), h(2), h(3), h(0), h(4), h(5), half(1), "
                  "named(LayerNormTiling{1, 1, 16}))",
    "NORM_WEIGHT_TYPE": "using W = [[half|float]]; "
                        "LayerNorm<W, float>(b, c, d, a, t<W>(4), t<W>(5), 1.0f, {2, 8, 8}, {})",
    "NORM_GROUPS": "GroupNorm(b, c, d, a, e, f, 1.0f, named(GroupNormTiling{1, 6, 8, [[4|3]]}))",
    "DEEP_NORM_LENGTH": "DeepNorm(b, c, d, a, e, f, f, 1.0f, 1.0f, "
                        "named(DeepNormTiling{1, 1, [[2048|2040]]}))",
    "LAYER_NORM_CONFIG": f"LayerNorm<float, float, false, [[ONLY_OUTPUT|LNCFG_NORM]]>{LAYER_NORM}",
    "NORMALIZE_CONFIG": "Normalize<float, float, false, [[BY_COLUMNS|NLCFG_NORM]]>"
                        "(b, c, d, d, a, e, f, 1.0f, {2, 8, 8})",
    "NORM_GRADIENT_FORMAT": "LayerNormGrad(b, c, d, a, e, e, f, 1.0f, "
                            "named(LayerNormGradTiling{1, 1, 8}), {DataFormat::[[NZ|ND]]})",
    "WELFORD_UPDATE": "WelfordUpdate(b, c, d, e, a, {[[2|1]], 8, 8, 1})",
    "WELFORD_LANES": FINALIZE % "2, 16, 2, [[7|8]], 1, 8, 1, 1",
    "WELFORD_TAIL": FINALIZE % "2, 16, 2, 8, [[0|1]], 8, 1, 1",
    "REDUCE_INNER_PAD": "uint32_t shape[] = {2, 8}; "
                        "ReduceSum<float, Pattern::Reduce::AR>(b, a, shape, [[false|true]])",
    "SUM_RESERVED": "Sum<float, [[0|-1]]>(b, a, {2, 8, 8})",
    "MEAN_RESERVED": "Mean<float, float, false, [[true|false]]>(b, a, {2, 8, 8})",
    "MEAN_ACCUMULATOR": "Mean<float, [[half|float]]>(b, a, {2, 8, 8})",
    "CUMSUM_ALGORITHM": "CumSum<float, [[SKLANSKY|defaultCumSumConfig]]>(b, c, a, {2, 8})",
    "BROADCAST_RANK": BROADCAST % ("8", "1", "[[0|1]], 0"),
    "BROADCAST_DIM": BROADCAST % ("2, 8, 1", "1, 8, 1", "[[3|2]], 0"),
    "BROADCAST_AXIS": BROADCAST % ("8, 8", "8, 1", "2, [[0|1]]"),
    "BROADCAST_SHAPES": BROADCAST % ("8, 8", "8, [[2|1]]", "2, 1"),
    "BROADCAST_ROWS": BROADCAST % ("2, [[7|8]]", "1, [[7|8]]", "2, 0"),
    "PAD_WIDTH": "Pad(b, a, named(PadParams(1, [[2|1]], 0)), named(PadTiling{4, 6}))",
    "PAD_BLOCKS": "Pad(b, a, named(PadParams(1, 1, 0)), named(PadTiling{[[3|4]], 6}))",
    "UNPAD_COLUMNS": "UnPad(b, a, named(UnPadParams(0, [[8|7]])), named(UnPadTiling{8, 16}))",
    "FILL_BEFORE_BUFFERS": "TPipe pipe; [[take(32);|]] Fill(g, 8, 1.0f); take(32)",
    "ARANGE_STEP": "Arange(a, 0.0f, [[-1.0f|1.0f]], 8)",
    "FILTER_MASK_LENGTH": "DropOut<float, false, 1>(b, a, room(), 0.5f, {1, 64, [[32|64]]})",
    "SELECT_MASK_ROWS": "Select(b, a, 1.0f, t<bool>(2, [[8|32]]), room(), {1, 8, [[8|32]]})",
    "SELECT_SIZES": "Select(b, a, 1.0f, t<bool>(2, [[64|32]]), room(), {1, 8, 32})",
    "DROPOUT_PROBABILITY": "DropOut(b, a, room(), [[1.5f|0.5f]], {1, 32, 32})",
    "DROPOUT_MASK_ROWS": "DropOut<float, false, 4>(b, a, room(), 0.5f, {2, [[24|32]], 8})",
    "QUANTIZED_BLOCKS": f"AscendQuant({QUANTIZED}, 1.0f, 0.0f, [[48|64]])",
    "QUANTIZE_CHANNELS": f"AscendQuant({QUANTIZED}, h(2), half(0), 64, [[96|128]])",
    "QUANTIZE_OFFSETS": f"AscendQuant({QUANTIZED}, h(2), h(3), 64, [[32|64]], 128)",
    "QUANTIZE_CONFIG": f"AscendQuant<half, false, WORKS_IN_1024>({QUANTIZED}, room([[512|1024]]), "
                       "1.0f, 0.0f, 64)",
    "QUANTIZE_SCALE": f"AscendQuant({QUANTIZED}, [[1e6f|1e3f]], 0.0f, 64)",
    "RESTORED_TYPE": "using T = [[float|half]]; "
                     "AscendAntiQuant<int8_t, T, false>(t<T>(1), t<int8_t>(0, 64), T(1), 1)",
    "DEQUANTIZE_SCALES": "AscendDequant(b, t<int32_t>(0), t<[[half|float]]>(2), {1, 8, 8})",
    "SORT_REPEATS": "Extract(b, t<uint32_t>(2), a, [[256|2]])",
    "CONCAT_REPEATS": "Concat(c, a, b, [[256|255]])",
    "TOP_INNER": f"TopK{TOP} 1, {{}}, {{1, [[40|64]], 40}})",
    "TOP_COUNTS": f"TopK{TOP} [[41|40]], {{}}, {{1, 64, 40}})",
    "TOP_SMALL": "TopK<float, false, false, false, TopKMode::TOPK_NSMALL>"
                 f"{TOP} 1, {{}}, {{1, [[64|32]], 8}})",
    "DOMAIN_HALF": "Duplicate(a, [[1e5f|6e4f]], 8); Sin(b, a, 8)",
    "DOMAIN_UNIT": "Duplicate(a, [[-1.5f|-1.0f]], 8); Acos(b, a, 8)",
    "DOMAIN_ACOSH": "Duplicate(a, [[0.5f|1.0f]], 8); Acosh(b, a, 8)",
    "DOMAIN_ACOSH padding": "auto x = t([[0|9]]); Acosh(b, x, 8)",
    "DOMAIN_ATANH": "Duplicate(a, [[0.995f|0.5f]], 8); Atanh(b, a, 8)",
    "DOMAIN_INT32": "Duplicate(a, [[3e9f|2e9f]], 8); LogSoftMax(b, c, d, a, room(), {1, 8})",
    "DOMAIN_TRUTH": "Duplicate(a, [[2.0f|1.0f]], 8); uint32_t shape[] = {1, 8}; "
                    "ReduceAny<float, Pattern::Reduce::AR>(b, a, shape, true)",
    "DOMAIN_WEIGHTS": "Duplicate(e, [[101.0f|100.0f]], 8); "
                      "GroupNorm(b, c, d, a, e, f, 1.0f, named(GroupNormTiling{1, 6, 8, 3}))",
}
ON_310P = {
    "FLASH_MODE": "SoftmaxFlashV2<float, false, false, false, false, [[PACKED|PLAIN]]>"
                  "(b, c, d, a, e, c, d, SoftMaxTiling{1, 8})",
    "BROADCAST_COLUMN": BROADCAST % ("[[7|8]], 8", "[[7|8]], 1", "2, 1"),
    "RESTORED_BFLOAT16": "using T = [[bfloat16_t|half]]; AscendAntiQuant<int8_t, T, false>"
                         "(t<T>(1), t<int8_t>(0, 64), t<T>(2, 64), 1)",
    "TOP_HALF_INNER": "TopK(h(1), t<int32_t>(2), h(0), t<int32_t>(3), t<bool>(4), 1, {}, "
                      "{1, [[2080|2048]], 8})",
    "DOMAIN_INT32": "Duplicate(a, [[3e9f|2e9f]], 8); Floor(b, a, 8)",
}
BREACHES = Breaches("high_level", FRAME, {
    "910B1": ON_A2,
    "310P3": ON_310P,
    "910A": {"QUANTIZE_BY_CHANNEL":
             f"AscendQuant({QUANTIZED}, [[h(2), half(0), 32|1.0f, 0.0f]], 32)"},
    "950": {"ROUTINE_OVERLAP": "Silu([[a|b]], a, 64)",
            "ROUTINE_ROOM_GIVEN": TOP_IN_ROOM,
            "ROUTINE_ROOM_GIVEN softmax": "SoftMax(b, a, room([[1312|8192]]), "
                                          "SoftMaxTiling{8, 256})",
            "ROUTINE_ROOM_GIVEN norm": "LayerNorm(b, c, d, a, e, f, 1.0f, room([[256|1024]]), "
                                       "{256, 8, 8}, {})",
            "ROUTINE_ROOM_GIVEN welford": "WelfordFinalize(c, d, a, b, room([[256|1024]]), "
                                          "named(WelfordFinalizePara{2, 256, 2, 256, 0, 0, 1, 1}))",
            "BROADCAST_INNER_PAD": "uint32_t shape[] = {8}; GetBroadcastTilingInfo<float>"
                                   "(1, shape, shape, [[true|false]], named(BroadcastTiling()))"},
})


@pytest.mark.parametrize("soc, key", BREACHES.all)
def test_a_breach_is_found_and_its_twin_passes(tmp_path_factory, soc, key):
    BREACHES.check(tmp_path_factory, soc, key)


def test_every_constraint_has_a_case():
    assert not BREACHES.untested()


OVERWRITES = {
    "given": "Tanh(b, a, t<uint8_t>(WRONG ? 2 : 3), 64); DataCopy(g, c, 64)",
    "left": "TPipe pipe; take(WRONG ? 32768 : 49152); Tanh(b, a, 64); DataCopy(g, c, 64)",
    "reused": "Sin<float, WRONG>(b, a, room(), 64); DataCopy(g, a, 64)",
    "reduced": "uint32_t shape[] = {4, 16}; "
               "ReduceMax<float, Pattern::Reduce::RA, WRONG>(b, a, room(), shape, true); "
               "DataCopy(g, a, 64)",
    "sorted": "Sort<float, true>(b, a, t<uint32_t>(4), WRONG ? c : d, 2); DataCopy(g, c, 64)",
}
DAMAGES = ["a.place.memory = 200", "a.place.element_bits = 0", "a.place.dtype = 99",
           "b.place.buffer = 60000"]


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    ordered = {name: text.replace("DataCopy", "PipeBarrier<PIPE_ALL>(); DataCopy")
               for name, text in OVERWRITES.items()}
    cases = [f"CASE({name}{wrong}, {text.replace('WRONG', str(wrong))})"
             for name, text in ordered.items() for wrong in (0, 1)]
    cases += [f"CASE(damaged{i}, {damage}; SoftMax(b, a, SoftMaxTiling{{1, 8}}))"
              for i, damage in enumerate(DAMAGES)]
    return Kernels(tmp_path_factory.mktemp("room"), "\n".join([FRAME, *cases]))


def run(kernels, name):
    return kernels.run(name, [np.zeros(8 * 4096, np.float32)], [np.ones(64, np.float32)])


@pytest.mark.parametrize("name", OVERWRITES)
def test_what_was_kept_in_the_temporary_space_is_lost(kernels, name):
    (error,) = run(kernels, f"{name}1").errors
    assert (error["kind"], error["line"]) == ("misuse", kernels.line_of(f"CASE({name}1,"))
    assert not run(kernels, f"{name}0").errors


@pytest.mark.parametrize("number", range(len(DAMAGES)))
def test_a_damaged_tensor_is_refused(kernels, number):
    result = run(kernels, f"damaged{number}")
    assert result.stopped and [error["kind"] for error in result.errors] == ["misuse"]


def test_the_signatures_are_no_looser_than_a_cards(tmp_path):
    calls = ["Silu(b, a, room(), 8)", "Floor<float, false, false>(b, a, 8)",
             "LayerNorm(b, c, d, a, e, f, 1.0f, LayerNormTiling())", "CumSum(b[8], c, a, {1, 8})",
             "Digamma(b, a, room(), 8)", "Fill(g[8], 8, 1.0f)"]
    cases = [f"CASE(call{i}, {call})" for i, call in enumerate(calls)]
    errors = compile_kernels(tmp_path, "\n".join([FRAME, *cases]), "910B1").stderr
    for call in calls:
        assert f"no matching function for call to '{call.split('(')[0].split('<')[0]}'" in errors
