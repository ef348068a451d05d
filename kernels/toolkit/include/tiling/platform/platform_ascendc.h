/* The chip's cores and memories, for tiling functions. */
#ifndef TILING_PLATFORM_PLATFORM_ASCENDC_H
#define TILING_PLATFORM_PLATFORM_ASCENDC_H

#include "exe_graph/runtime/tiling_context.h"
#include "securec.h"

enum class NpuArch : uint32_t {
    DAV_1001 = 1001,
    DAV_2002 = 2002,
    DAV_2201 = 2201,
    DAV_3002 = 3002,
    DAV_3102 = 3102,
    DAV_3510 = 3510,
};

namespace platform_ascendc
{

enum class CoreMemType {
    L0_A,
    L0_B,
    L0_C,
    L1,
    L2,
    UB,
    HBM,
    RESERVED,
};

enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND310P,
    ASCEND310B,
    ASCEND950,
    ASCEND910_95 = ASCEND950,
    ASCEND910_93,
    RESERVED_VERSION = 99999,
};

enum class ReservedSize {
    RESERVED_SIZE_8K,
    RESERVED_SIZE_16K,
    RESERVED_SIZE_32K,
};

class PlatformAscendC
{
public:
    explicit PlatformAscendC(fe::PlatFormInfos *platform) : chip_(platform) {}

    const npu_platform *NpupoolChip() const { return chip_; }
    uint32_t GetCoreNumAic() const { return chip_->cube_cores; }
    uint32_t GetCoreNumAiv() const { return GetCoreNum(); }
    uint32_t GetCoreNum() const
    {
        return chip_->split_cores ? chip_->vector_cores : chip_->cube_cores;
    }
    /* Only the 310P has vector cores beside whole AI cores. */
    uint32_t GetCoreNumVector() const
    {
        return GetCurNpuArch() == NpuArch::DAV_2002 ? chip_->vector_cores : 0;
    }

    NpuArch GetCurNpuArch() const { return static_cast<NpuArch>(chip_->npu_arch); }
    uint32_t GetLibApiWorkSpaceSize() const { return chip_->system_workspace_bytes; }

    SocVersion GetSocVersion() const
    {
        switch (GetCurNpuArch()) {
        case NpuArch::DAV_1001:
            return SocVersion::ASCEND910;
        case NpuArch::DAV_2002:
            return SocVersion::ASCEND310P;
        case NpuArch::DAV_2201:
            return SocVersion::ASCEND910B;
        case NpuArch::DAV_3002:
            return SocVersion::ASCEND310B;
        case NpuArch::DAV_3510:
            return SocVersion::ASCEND950;
        default:
            return SocVersion::RESERVED_VERSION;
        }
    }

    void GetCoreMemSize(const CoreMemType &memory, uint64_t &bytes) const
    {
        /* The vendor keeps this much of both back, for Matmul's messages between cores. */
        const uint64_t kept = GetSocVersion() == SocVersion::ASCEND910B ? 256 : 0;
        const uint64_t sizes[] = {chip_->l0a_bytes, chip_->l0b_bytes,
                                  chip_->l0c_bytes, chip_->l1_bytes - kept,
                                  chip_->l2_bytes,  chip_->ub_bytes - kept - reservedBytes_};
        bytes = memory <= CoreMemType::UB ? sizes[static_cast<int>(memory)] : 0;
    }

    void GetCoreMemBw(const CoreMemType &memory, uint64_t &bytesPerCycle) const
    {
        bool isGlobal = memory == CoreMemType::HBM || memory == CoreMemType::L2;
        bytesPerCycle = isGlobal ? chip_->memory_bytes_per_cycle : 0;
    }

    void ReserveLocalMemory(ReservedSize size) { reservedBytes_ = 8192U << static_cast<int>(size); }

    /* Where a kernel uses both kinds of core, one block is a cube core and its vector cores. */
    uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const
    {
        if (cubeCores == 0 || vectorCores < cubeCores)
            return slices;
        uint32_t slicesPerBlock = vectorCores / cubeCores;
        return (slices + slicesPerBlock - 1) / slicesPerBlock;
    }

    uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const
    {
        return CalcTschNumBlocks(slices, cubeCores, vectorCores);
    }

private:
    const npu_platform *chip_;
    uint32_t reservedBytes_ = 0;
};

class PlatformAscendCManager
{
public:
    /* The first call chooses the chip. */
    static PlatformAscendC *GetInstance(const char *soc = nullptr)
    {
        static fe::PlatFormInfos *chip = fe::PlatFormInfos::From(npu_platform_find(soc));
        static PlatformAscendC instance(chip);
        return chip ? &instance : nullptr;
    }
};

} // namespace platform_ascendc

#endif
