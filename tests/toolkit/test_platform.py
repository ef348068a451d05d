"""What programs are told of each chip, and of their handles."""

from support.toolkit import succeed

PROGRAM = """
#include <cstdio>
#include "tiling/platform/platform_ascendc.h"
using namespace platform_ascendc;
int main(int, char **argv)
{
    PlatformAscendC *chip = PlatformAscendCManager::GetInstance(argv[1]);
    if (!chip)
        return std::puts("unknown") < 0;
    uint64_t ub;
    chip->GetCoreMemSize(CoreMemType::UB, ub);
    std::printf("%d %u %u %lu %u %u\\n", (int)chip->GetSocVersion(), chip->GetCoreNumAic(),
                chip->GetCoreNum(), ub, chip->GetLibApiWorkSpaceSize() >> 20,
                chip->CalcTschBlockDim(7, chip->GetCoreNumAic(), chip->GetCoreNumAiv()));
}
"""
SCRIPT = """
g++ -std=c++11 chip.cpp -o chip -I $ASCEND_HOME_PATH/include -L $ASCEND_HOME_PATH/lib64 -lplatform
./chip; ./chip Ascend910B4; NPUPOOL_SOC=310B ./chip; ./chip ascend310p3; ./chip 910A; ./chip other
"""


def test_version_cores_memory_workspace_and_blocks(tmp_path):
    (tmp_path / "chip.cpp").write_text(PROGRAM)
    assert succeed(SCRIPT, tmp_path).stdout.splitlines() == [
        "1 24 48 196352 16 4",
        "1 20 40 196352 16 4",
        "3 1 1 253952 2 7",
        "2 8 8 262144 2 7",
        "0 32 32 262144 2 7",
        "unknown",
    ]


TWICE = """
#include <cstdio>
#include "acl/acl.h"
int main()
{
    aclrtStream stream;
    aclrtEvent event;
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    aclrtCreateEvent(&event);
    aclDataBuffer *buffer = aclCreateDataBuffer(nullptr, 0);
    for (int i = 0; i < 2; i++)
        std::printf("%d %d %d\\n", aclrtDestroyStream(stream), aclrtDestroyEvent(event),
                    aclDestroyDataBuffer(buffer));
}
"""


def test_destroying_a_handle_twice_is_an_error_and_no_crash(tmp_path):
    (tmp_path / "twice.cpp").write_text(TWICE)
    script = "g++ twice.cpp -I $ASCEND_HOME_PATH/include -L $ASCEND_HOME_PATH/lib64 -lascendcl"
    printed = succeed(f"{script}; ./a.out", tmp_path).stdout
    assert printed.splitlines() == ["0 0 0", "100000 100000 100000"]
