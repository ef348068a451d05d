#include "kernels/toolkit/frontend/launcher_header.h"

#include <llvm/Support/Error.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>

static const char HEADER[] =
    R"(/* Launches the kernel {0}. A struct that it takes by value is given by its host address. */
#ifndef ACLRTLAUNCH_{0}_H
#define ACLRTLAUNCH_{0}_H

#include "acl/acl_base.h"

#ifndef ACLRT_LAUNCH_KERNEL
#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel
#endif

#ifdef __cplusplus
extern "C"
#endif
uint32_t aclrtlaunch_{0}(uint32_t blocks, void *stream{1});

#endif
)";

bool launcher_header_write(const Kernel &kernel, const std::string &folder)
{
    std::string parameters;
    for (const Parameter &parameter : kernel.parameters)
        parameters += llvm::formatv(", {0} /* {1} */",
                                    parameter.number ? parameter.number_type : "const void *",
                                    parameter.name);
    std::string header = llvm::formatv(HEADER, kernel.name, parameters);
    std::string path = folder + "/aclrtlaunch_" + kernel.name + ".h";
    /* A header that has not changed keeps its date, so that what includes it is not compiled again.
     */
    if (auto earlier = llvm::MemoryBuffer::getFile(path);
        earlier && (*earlier)->getBuffer() == header)
        return true;
    llvm::Error failure = llvm::writeToOutput(path, [&](llvm::raw_ostream &file) {
        file << header;
        return llvm::Error::success();
    });
    bool has_failed = bool(failure);
    llvm::logAllUnhandledErrors(std::move(failure), llvm::errs(), "npu-cc: error: ");
    return !has_failed;
}
