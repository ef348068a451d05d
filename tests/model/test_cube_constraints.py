"""The constraints of the cube unit's calls, and of the copies that change a layout."""

import pytest

from support.breaches import Breaches

VECTOR, CUBE = 0, 1
FRAME = """
struct Frame {
    Frame(GM_ADDR *arguments) : given(arguments) {}
    template <typename T = half> LocalTensor<T> at(TPosition position, uint32_t bytes = 32768)
    {
        return LocalTensor<T>(position, 0, bytes / sizeof(T));
    }
    template <typename T = half> auto l1() { return at<T>(TPosition::A1); }
    template <typename T = half> auto l0a() { return at<T>(TPosition::A2); }
    template <typename T = half> auto l0b() { return at<T>(TPosition::B2); }
    template <typename T = half> auto in() { return global<T>(given[0]); }
    template <typename T = float> auto out() { return global<T>(given[1]); }
    auto sum() { return at<float>(TPosition::CO1); }
    auto ub() { return at(TPosition::VECIN); }
    auto bias() { return at<float>(TPosition::C2, 512); }
    auto scales() { return at<uint64_t>(TPosition::C2PIPE2GM, 512); }
    template <typename T = half> LoadData3DParamsV2<T> image()
    {
        LoadData3DParamsV2<T> p;
        p.l1H = p.l1W = 8, p.channelSize = p.kExtension = 32, p.mExtension = 64;
        return p;
    }
    void take(uint32_t bytes) { TBuf<> buffer; GetTPipePtr()->InitBuffer(buffer, bytes); }
    GM_ADDR *given;
    MmadParams m = {16, 16, 16, 0, false, true};
    FixpipeParamsV220 f = {16, 16, 16, 16};
};
constexpr IsResetLoad3dConfig KEEP = {false, false};
#define CASE(name, ...) struct Of##name : Frame { using Frame::Frame; \\
    void run() { __VA_ARGS__; } }; KERNEL(name) { Of##name(arguments).run(); }
"""
ONE = "LoadData2DParams(0, 1, 1, 0, 0, false, 0)"
SQUARE = "LoadData2dTransposeParams(0, 1, 1, 1, 0)"
IMAGE = "auto p = image(); %s; LoadData(l0a(), l1(), p)"
WINDOW = "LoadData(l0a<%s>(), l1<%s>(), LoadData2DParamsV2(0, 0, %s, 2, 2, true, 0))"
MMAD = "%s; Mmad(sum(), l0a(), l0b(), m)"
FIXPIPE = "%s; Fixpipe(out(), sum(), f)"
TO_STRIPS = "DataCopy(l1(), in(), Nd2NzParams(%s))"
TO_ROWS = "DataCopy(out<half>(), ub(), Nz2NdParamsFull(%s))"
SLICES = "SliceInfo to[9] = {%s}, from[9] = {%s}; DataCopy(ub(), in(), to, from, %s)"
SLICE, ROWS = "{0, 31, 0, 1, 32}", "{0, 1, 0, 1, 2}"
ON_A2 = {
    "LOAD_PATH": f"LoadData(l0a(), [[ub|l1]](), {ONE})",
    "LOAD_NIBBLES": f"LoadData(l0a<int4b_t>(), [[in|l1]]<int4b_t>(), {ONE})",
    "LOAD_TRANSPOSE": "using T = [[float|half]]; "
                      "LoadData(l0a<T>(), l1<T>(), LoadData2DParams(0, 1, 1, 0, 0, true, 0))",
    "TRANSPOSED_NIBBLES": f"LoadDataWithTranspose([[l0a|l0b]]<int4b_t>(), l1<int4b_t>(), {SQUARE})",
    "TRANSPOSED_OVERLAP": "LoadDataWithTranspose(l0b<int8_t>(), l1<int8_t>(), "
                          "LoadData2dTransposeParams(0, 2, 1, [[0|1]], 0))",
    "IMAGE_HEIGHT": IMAGE % "p.l1H = [[32768|8]]",
    "IMAGE_WIDTH": IMAGE % "p.l1W = [[32768|8]]",
    "IMAGE_FIRST_ROW": IMAGE % "p.mStartPt = [[32768|0]]",
    "IMAGE_STRIDE": IMAGE % "p.strideH = [[64|1]]",
    "IMAGE_CHANNELS": IMAGE % "p.channelSize = [[35|32]]",
    "IMAGE_COLUMNS": IMAGE % "p.kExtension = [[8|24]]",
    "IMAGE_ROWS": IMAGE % "p.mExtension = [[40|56]]",
    "IMAGE_BYTES_TRANSPOSED": "LoadData([[l0b|l0a]]<int8_t>(), l1<int8_t>(), image<int8_t>())",
    "IMAGE_BOUNDARY": IMAGE % "SetLoadDataBoundary([[512|8192]])",
    "IMAGE_UNSET": "auto p = image(); [[|SetFmatrix(8, 8, p.padList, FmatrixMode::FMATRIX_LEFT);]] "
                   "LoadData<half, KEEP>(l0a(), l1(), p)",
    "IMAGE_SIDE": IMAGE % "p.fMatrixCtrl = [[true|false]]",
    "IMAGE_REPEAT_MODE": "SetLoadDataRepeat({0, 1, [[2|1]]})",
    "FMATRIX_SIZE": "SetFmatrix([[0|1]], 8, image().padList, FmatrixMode::FMATRIX_LEFT)",
    "FMATRIX_SIDE": "SetFmatrix(8, 8, image().padList, FmatrixMode::FMATRIX_[[RIGHT|LEFT]])",
    "CUBE_FILL_MEMORY": "InitConstValue([[ub|l0a]](), {1, 1, 0, half(0)})",
    "CUBE_FILL_REPEATS": "InitConstValue(l1(), {[[32768|2]], 1, 0, half(0)})",
    "CUBE_FILL_BLOCKS": "InitConstValue(l1(), {1, [[32768|2]], 0, half(0)})",
    "CUBE_FILL_GAP": "InitConstValue(l1(), {1, 1, [[32768|32767]], half(0)})",
    "LOCAL_BLOCK_COUNT": "DataCopy(bias(), l1<float>(), {[[4096|2]], 1, 0, 0})",
    "TABLE_SOURCE": "DataCopy(bias(), [[l0a|l1]]<float>(), {1, 1, 0, 0})",
    "TABLE_ALIGNMENT": "DataCopy(scales()[ [[8|16]] ], l1<uint64_t>(), {1, 1, 0, 0})",
    "FIXPIPE_TABLE_EMPTY": "DataCopy(scales(), l1<uint64_t>(), {1, [[0|1]], 0, 0})",
    "MMAD_M": MMAD % "m.m = [[4096|32]]",
    "MMAD_N": MMAD % "m.n = [[4096|32]]",
    "MMAD_K": MMAD % "m.k = [[4096|32]]",
    "MMAD_MEMORIES": "Mmad(sum(), [[l1|l0a]](), l0b(), m)",
    "MMAD_ALIGNMENT": "Mmad(sum()[ [[128|256]] ], l0a(), l0b(), m)",
    "MMAD_GEMV": MMAD % "m.disableGemv = [[true|false]]",
    "MMAD_UNIT_FLAG": MMAD % "m.unitFlag = [[1|3]]",
    "MMAD_UNIT_FLAG_ALONE": FIXPIPE % (MMAD % "m.unitFlag = 3" + "; PipeBarrier<PIPE_ALL>(); "
                                       "f.unitFlag = [[0|3]]"),
    "FIXPIPE_UNIT_FLAG": FIXPIPE % (MMAD % "m.unitFlag = [[0|3]]" + "; f.unitFlag = 3"),
    "FIXPIPE_FLAG_VALUE": FIXPIPE % "f.unitFlag = [[1|0]]",
    "FIXPIPE_PATH": "Fixpipe(out(), [[l1<float>|sum]](), f)",
    "FIXPIPE_ALIGNMENT": "Fixpipe(out(), sum()[ [[8|16]] ], f)",
    "FIXPIPE_N": FIXPIPE % "f.nSize = [[4096|15]]",
    "FIXPIPE_M": FIXPIPE % "f.mSize = [[8193|15]]",
    "FIXPIPE_SOURCE_MATRICES": FIXPIPE % "f.ndNum = 2, f.dstNdStride = 256, "
                                         "f.srcNdStride = [[0|1]]",
    "FIXPIPE_NO_MATRICES": FIXPIPE % "f.ndNum = [[0|1]]",
    "FIXPIPE_OVERLAP": FIXPIPE % "f.dstStride = [[8|16]]",
    "FIXPIPE_STRIPS": "f.nSize = [[8|16]]; Fixpipe<float, float, CFG_NZ>(out(), sum(), f)",
    "FIXPIPE_L1_LAYOUT": "f.quantPre = F322F16; "
                         "Fixpipe<half, float, [[CFG_ROW_MAJOR|CFG_NZ]]>(l1(), sum(), f)",
    "FIXPIPE_L1_TYPE": "using T = [[float|half]]; f.quantPre = [[NoQuant|F322F16]]; "
                       "Fixpipe<T, float, CFG_NZ>(l1<T>(), sum(), f)",
    "FIXPIPE_MODE": "f.quantPre = [[NoQuant|F322F16]]; Fixpipe(out<half>(), sum(), f)",
    "FIXPIPE_CHANNEL_SPLIT": "f.isChannelSplit = true, f.dstStride = 32; "
                             "Fixpipe<float, float, [[CFG_ROW_MAJOR|CFG_NZ]]>(out(), sum(), f)",
    "FIXPIPE_SCALE": "f.quantPre = QF322B8_PRE, f.deqScalar = [[2|0x40000000]]; "
                     "Fixpipe(out<int8_t>(), sum(), f)",
    "FIXPIPE_QUANTIZATIONS": "f.quantPre = VQF322B8_PRE; "
                             "Fixpipe(out<int8_t>(), sum(), [[l0a|l1]]<uint64_t>(), f)",
    "FIXPIPE_CONFIG": "SetFixPipeConfig([[l1<uint64_t>|scales]]())",
    "FIXPIPE_ROWS_UNSET": "[[|SetFixpipeNz2ndFlag(1, 0, 0);]] DataCopy(out(), sum(), "
                          "DataCopyCO12DstParams(16, 16, 16, 16, NoQuant, 0, false, true))",
    "FRACTAL_MATRICES": TO_STRIPS % "[[4096|2]], 1, 16, 16, 16, 1, 1, 16",
    "ND2NZ_ROWS": TO_STRIPS % "1, [[16385|16]], 16, 0, 16, 16, 1, 0",
    "ND2NZ_SOURCE_ROWS": TO_STRIPS % "1, [[2|1]], 16, 0, 0, 16, 1, 0",
    "ND2NZ_ROW_STRIDE": TO_STRIPS % "1, 16, 16, 0, 16, 16, [[0|1]], 0",
    "ND2NZ_STRIP_STRIDE": TO_STRIPS % "1, 16, [[32|16]], 0, 32, 0, 1, 0",
    "ND2NZ_MATRIX_STRIDE": TO_STRIPS % "2, 1, 16, 16, 16, 1, 1, [[16400|8192]]",
    "ND2NZ_OVERLAP": TO_STRIPS % "1, 16, 32, 0, 32, [[8|16]], 1, 0",
}
ON_310P = {
    "MMAD_K_ALIGN": MMAD % "m.kDirectionAlign = [[true|false]]",
    "MMAD_BIAS_TABLE": MMAD % "m.cmatrixInitVal = false, m.cmatrixSource = [[true|false]]",
    "MMAD_OLD_UNIT_FLAG": MMAD % "m.unitFlag = [[3|0]]",
    "ND2NZ_LOCAL_COUNTS": "DataCopy(l1(), ub(), Nd2NzParams([[2|1]], 1, 16, 16, 16, 1, 1, 16))",
    "ND2NZ_LOCAL_ROOM": "TPipe pipe; take([[256|255]] * 1024); "
                        "DataCopy(l1(), ub(), Nd2NzParams(1, 16, 16, 0, 16, 16, 1, 0))",
    "ND2NZ_RESERVE": "TPipe pipe; take([[250|248]] * 1024); "
                     + TO_STRIPS % "1, 16, 16, 0, 16, 16, 1, 0",
    "NZ2ND_ROWS": TO_ROWS % "1, [[0|1]], 16, 1, 16, 16, 1",
    "NZ2ND_COLUMNS": TO_ROWS % "1, 1, [[8|16]], 1, 16, 16, 1",
    "NZ2ND_STRIP_STRIDE": TO_ROWS % "1, 1, 16, 1, [[4097|4096]], 16, 1",
    "NZ2ND_ROW_STRIDE": TO_ROWS % "1, 2, 16, 1, 16, [[0|16]], 1",
    "NZ2ND_SOURCE_MATRICES": TO_ROWS % "2, 1, 16, [[0|1]], 16, 16, 16",
    "NZ2ND_MATRIX_STRIDE": TO_ROWS % "2, 1, 16, 1, 16, 16, [[0|16]]",
    "SLICE_RANK": SLICES % (SLICE, SLICE, "[[9|1]]"),
    "SLICE_ORDER": SLICES % (SLICE, "{[[48|16]], 31, 0, 1, 64}", 1),
    "SLICE_ENDS": SLICES % (SLICE, "{0, 31, 0, 1, [[16|32]]}", 1),
    "SLICE_BURSTS": SLICES % (f"{SLICE}, {ROWS}", SLICE + ", {0, 1, 0, [[2|1]], 2}", 2),
    "SLICE_BURST_LENGTHS": SLICES % (SLICE, "{0, 31, 0, [[2|1]], 32}", 1),
    "SLICE_PIECES": SLICES % (SLICE, "{0, [[32|31]], 0, 1, 64}", 1),
}
ON_950 = {
    "LOAD_FROM_GLOBAL": f"LoadData([[l0a|l1]](), in(), {ONE})",
    "LOAD_GAP": "LoadData(l0a(), l1(), LoadData2DParams(0, 2, 1, 0, [[1|0]], false, 0))",
    "LOAD_M_STEP": WINDOW % ("half", "half", "[[256|2]], 2"),
    "LOAD_K_STEP": WINDOW % ("half", "half", "2, [[256|2]]"),
    "LOAD_WHOLE_SQUARES": WINDOW % ("float", "float", "2, [[1|2]]"),
    "TRANSPOSED_SIDE": f"LoadDataWithTranspose([[l0a|l0b]](), l1(), {SQUARE})",
    "IMAGE_REPEAT_STRIDE": IMAGE % "[[|SetLoadDataRepeat({0, 1, 0, 4})]]",
    "CUBE_FILL_L1": "InitConstValue([[l0a|l1]](), {1, 1, 0, half(0)})",
    "BIAS_TABLE_BLOCKS": "DataCopy(bias(), l1<float>(), {1, [[1|2]], 0, 0})",
    "FIXPIPE_L1_ROWS": "f.quantPre = F322F16, f.nSize = [[8|16]]; Fixpipe(l1(), sum(), f)",
}
BREACHES = Breaches("cube", FRAME, {"910B1": ON_A2, "310P3": ON_310P, "950": ON_950})


@pytest.mark.parametrize("soc, key", BREACHES.all)
def test_a_breach_is_found_and_its_twin_passes(tmp_path_factory, soc, key):
    BREACHES.check(tmp_path_factory, soc, key, VECTOR if soc == "310P3" else CUBE)


def test_every_constraint_has_a_case():
    assert not BREACHES.untested()
