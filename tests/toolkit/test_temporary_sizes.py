"""The host's size functions ask for the room that the model then demands."""

from support.toolkit import succeed

PROGRAM = r"""
#include <cstdio>
#include "tiling/tiling_api.h"
#define SHOW(name, ...) AscendC::Get##name##MaxMinTmpSize(__VA_ARGS__, most, least), \
                        printf("%u ", least)
int main(int count, char **words)
{
    if (count > 1 && platform_ascendc::PlatformAscendCManager::GetInstance(words[1]))
        return !printf("%u", AscendC::GetSoftMaxMinTmpSize(ge::Shape({8, 256}), 4, false));
    const auto &chip = *platform_ascendc::PlatformAscendCManager::GetInstance("Ascend910B1");
    uint32_t most = 0, least = 0;
    SHOW(Sum, 8192, 4, false);
    SHOW(Mean, 256, 2, 4, false);
    SHOW(TopK, chip, 64, 1, false, false, AscendC::TopKMode::TOPK_NORMAL, true, 4);
    SHOW(BroadCast, chip, ge::Shape({8, 1}), ge::Shape({8, 100}), 4, false);
    SHOW(Pad, ge::Shape({4, 6}), 4);
    SHOW(AscendDequant, ge::Shape({2, 256}), 4);
    printf("%u", most);
}
"""


def test_the_least_sizes(tmp_path):
    (tmp_path / "main.cpp").write_text(PROGRAM)
    run = succeed('g++ -std=c++14 -I"$ASCEND_HOME_PATH/include" main.cpp '
                  '-L"$ASCEND_HOME_PATH/lib64" -ltiling_api && ./a.out', tmp_path)
    assert run.stdout == "512 1056 1280 3584 1024 2336 3360"
    softmax = [succeed(f"./a.out {chip}", tmp_path).stdout for chip in ("Ascend910B1", "Ascend950")]
    assert softmax == ["1312", "8192"]
