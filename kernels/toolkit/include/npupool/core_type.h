/* What tells the sides of a source apart. It follows the precompiled header, which cores share. */
#ifndef NPUPOOL_CORE_TYPE_H
#define NPUPOOL_CORE_TYPE_H

#pragma GCC system_header

#if defined(NPUPOOL_HOST)
#define __NPU_HOST__ 1
#define __ASC_NPU_HOST__ 1
#elif defined(NPUPOOL_DEVICE)
#define __NPU_DEVICE__ 1
#define __CCE_IS_AICORE__ 1
#endif

#if defined(NPUPOOL_DEVICE) && (NPUPOOL_AICORE == 220 || NPUPOOL_AICORE == 310)
#ifdef NPUPOOL_CUBE
#define __DAV_CUBE__ 1
#define SPLIT_CORE_CUBE
#else
#define __DAV_VEC__ 1
#define SPLIT_CORE_VEC
#endif
#endif

#ifdef NPUPOOL_DEVICE
#if NPUPOOL_AICORE == 100
#define __DAV_C100__ 1
#elif NPUPOOL_AICORE == 200
#define __DAV_M200__ 1
#elif NPUPOOL_AICORE == 300
#define __DAV_M300__ 1
#elif NPUPOOL_AICORE == 220 && defined(NPUPOOL_CUBE)
#define __DAV_C220_CUBE__ 1
#elif NPUPOOL_AICORE == 220
#define __DAV_C220_VEC__ 1
#elif defined(NPUPOOL_CUBE)
#define __DAV_C310__ 1
#define __DAV_C310_CUBE__ 1
#else
#define __DAV_C310__ 1
#define __DAV_C310_VEC__ 1
#endif
#endif

#if defined(NPUPOOL_HOST) || defined(NPUPOOL_DEVICE)
#define __CCE__ 1

#if defined(__DAV_CUBE__)
constexpr int32_t g_coreType = AscendC::AIC;
#elif defined(__DAV_VEC__)
constexpr int32_t g_coreType = AscendC::AIV;
#else
constexpr int32_t g_coreType = AscendC::MIX;
#endif
#endif

#endif
