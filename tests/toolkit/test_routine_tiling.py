"""The host's tiling functions for high-level calls fill both styles of struct alike."""

from support.toolkit import succeed

PROGRAM = r"""
#include <cstdio>
#include "kernel_tiling/kernel_tiling.h"
#include "tiling/tiling_api.h"

template <typename Plain, typename Class, typename Fill> void show(Fill fill)
{
    Plain plain;
    Class object;
    fill(plain);
    fill(object);
    uint32_t words[sizeof plain / 4];
    object.SaveToBuffer(words, sizeof words);
    if (object.GetDataSize() != sizeof plain || memcmp(words, &plain, sizeof plain) != 0)
        printf("differs ");
    for (uint32_t word : words)
        printf("%u ", word);
    printf("\n");
}
#define SHOW(Name, call) show<Name, optiling::Name>([&](auto &t) { AscendC::call; })

int main()
{
    ge::Shape padded({2, 3, 16}), original({2, 3, 13}), images({2, 6, 4, 8});
    SHOW(SoftMaxTiling, SoftMaxTilingFunc(original, 2, 0, t));
    SHOW(SoftMaxTiling, SoftMaxFlashV2TilingFunc(padded, 2, 4, 0, t, true));
    SHOW(PadTiling, PadTilingFunc(padded, original, 0, 2, t));
    SHOW(LayerNormTiling, GetLayerNormNDTilingInfo(original, 0, 2, false, t));
    SHOW(LayerNormTiling, GetLayerNormNDTilingInfo(ge::Shape({2, 3, 16, 13}), 0, 2, false, t));
    SHOW(LayerNormSeparateTiling, GetLayerNormNDTilingInfo(original, 0, 2, false, true, t));
    SHOW(RmsNormTiling, GetRmsNormTilingInfo(padded, original, 0, 2, t));
    SHOW(BatchNormTiling, GetBatchNormNDTilingInfo(padded, original, 0, 2, false, t));
    SHOW(GroupNormTiling, GetGroupNormNDTilingInfo(images, 0, 2, false, 3, t));

    uint32_t most = 0, least = 0;
    AscendC::GetSinMaxMinTmpSize(images, 4, false, most, least);
    printf("%u %u %u\n", most, least, AscendC::GetSoftMaxMaxTmpSize(original, 2, false));
}
"""


def test_both_styles_hold_the_shape(tmp_path):
    (tmp_path / "main.cpp").write_text(PROGRAM)
    run = succeed('g++ -std=c++14 -I"$ASCEND_HOME_PATH/include" main.cpp '
                  '-L"$ASCEND_HOME_PATH/lib64" -ltiling_api && ./a.out', tmp_path)
    assert [line.strip() for line in run.stdout.splitlines()] == [
        "6 13", "6 16", "6 16", "2 3 13 13", "2 3 16 13", "6 13", "2 3 16 13" + " 0" * 8, "2 48",
        "2 6 32 3", "4608 768 352",
    ]
