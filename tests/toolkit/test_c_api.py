"""The C API, and the arrays that bisheng puts in the unified buffer."""

from support.toolkit import succeed

PROGRAM = r"""#include <cstdio>
#include "acl/acl.h"
#include "c_api/asc_simd.h"
__aicore__ void square(__ubuf__ float *values)
{
    __ubuf__ float spare[2][8192];
    asc_add_scalar_sync(spare[1], values, 0, 64);
    asc_mul(values, values, spare[1], 1, 1, 1, 1, 8, 8, 8);
    asc_sync();
}
__global__ __vector__ void powers(__gm__ float *x)
{
    asc_init();
    __ubuf__ float tile[64],
        other[64];
    asc_copy_gm2ub_sync(tile, x + asc_get_block_idx() * 64, sizeof tile);
    tile[1] = -3;
    for (int i = 0; i < 3; i++)
        square(tile);
    asc_sqrt(other, tile, 64);
    asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_copy_ub2gm(x + asc_get_block_idx() * 64, other, 1, 8, 0, 0);
}
__global__ __vector__ void greedy() { __ubuf__ float all[1 << 16]; }
// Swaps each pair of its 64 values, scales the first pair by 11, and puts its sum at 8.
__global__ __vector__ void intrinsics(__gm__ float *x)
{
    AscendC::LocalTensor<uint8_t> whole;
    whole.InitBuffer(1024, 2048);
    whole.address_.logicPos = static_cast<uint8_t>(AscendC::TPosition::VECIN);
    auto offsets = whole.ReinterpretCast<uint32_t>();
    for (int i = 0; i < 64; i++)
        offsets.SetValue(i, (i / 2 + i % 2 * 32) * 4);
    auto tile = (__ubuf__ float *)get_imm(0), halves = tile + 64;
    copy_gm_to_ubuf_align_b32(tile, x, 0, 1, 256, 0, 0, 0, 0);
    pipe_barrier(PIPE_ALL);
    vreducev2(halves, tile, nullptr, 1, 1, 2, 8, 8);
    vreducev2(halves + 32, tile, nullptr, 1, 1, 1, 8, 8);
    vgather(tile, (__ubuf__ uint32_t *)get_imm(1024), (uintptr_t)halves, 8, 1);
    set_vector_mask(0, 3);
    vector_dup(halves, 10, 1, 1, 1, 8, 8);
    vmla(tile, tile, halves, 1, 1, 1, 1, 8, 8, 8);
    vcadd(tile + 8, tile, 1, 1, 1, 8, false);
    pipe_barrier(PIPE_ALL);
    copy_ubuf_to_gm(x, tile, 0, 1, 8, 0, 0);
}
int main()
{
    float values[128] = {2}, *memory;
    values[127] = 5;
    values[63] = 1;
    aclrtSetDevice(0);
    aclrtMalloc((void **)&memory, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(memory, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE);
    powers<<<2, nullptr, nullptr>>>(memory);
    aclrtMemcpy(values, sizeof values, memory, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
    std::printf("%g %g %g\n", values[0], values[65], values[127]);
    intrinsics<<<1, nullptr, nullptr>>>(memory);
    aclrtMemcpy(values, sizeof values, memory, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
    std::printf("%g %g %g %g\n", values[0], values[1], values[8], values[62]);
    greedy<<<1, nullptr, nullptr>>>();
}
"""


def test_pointer_calls_compute_and_arrays_share_the_unified_buffer_by_scope(tmp_path):
    (tmp_path / "powers.asc").write_text(PROGRAM)
    run = succeed("bisheng powers.asc -o powers && ./powers", tmp_path)
    assert run.stdout == "16 81 625\n891 176 1067 1\n"
    (finding,) = run.stderr.splitlines()
    assert finding.startswith(f"{tmp_path}/powers.asc:25: error [local_memory_full]")
