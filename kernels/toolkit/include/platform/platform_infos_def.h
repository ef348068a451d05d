/* A chip's description. A unit test may make one up. */
#ifndef PLATFORM_PLATFORM_INFOS_DEF_H
#define PLATFORM_PLATFORM_INFOS_DEF_H

#include "graph/types.h"

namespace fe
{

struct PlatFormInfos : npu_platform {
    static PlatFormInfos *From(const npu_platform *platform)
    {
        return static_cast<PlatFormInfos *>(const_cast<npu_platform *>(platform));
    }

    bool Init()
    {
        *this = *From(npu_platform_find(nullptr));
        return true;
    }

    /* No key belongs to two sections, so the section's name is not needed. */
    NPUPOOL_WHEN_CALLED void SetPlatformRes(const std::string &,
                                            const std::map<std::string, std::string> &values)
    {
        for (const auto &entry : values)
            npu_platform_set(this, entry.first.c_str(), entry.second.c_str());
    }

    void SetCoreNumByCoreType(const std::string &) {}
    uint32_t GetCoreNum() const { return cube_cores; }
};

} // namespace fe

#endif
