/* Precompiled, and read before the kernel of a framework project. */
#ifndef NPUPOOL_OPERATOR_KERNEL_H
#define NPUPOOL_OPERATOR_KERNEL_H

#include "kernel_operator.h"

namespace npupool
{

/*
 * What `kernel<<<…>>>(…)` is rewritten to. Only aclnn launches these kernels, so a launch in their
 * source is left over from a direct-call project, and has nothing to do but parse.
 */
struct KernelLaunch {
    template <typename... Configuration>
    explicit KernelLaunch(const Configuration &...)
    {
    }

    template <typename... Arguments>
    void operator()(const Arguments &...) const
    {
    }
};

} // namespace npupool

#endif
