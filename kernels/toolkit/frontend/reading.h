/* Runs clang over the source, once for each side. */
#ifndef TOOLKIT_FRONTEND_READING_H
#define TOOLKIT_FRONTEND_READING_H

#include "kernels/toolkit/frontend/unit.h"

namespace clang
{
class CompilerInvocation;
class DependencyCollector;
} // namespace clang

class Reader
{
public:
    Reader(const Request &request, llvm::LLVMContext &context);

    /*
     * A core does not read host code, so `launched` says which instances of its templates are
     * wanted. Returns nothing after an error, which has been printed.
     */
    std::optional<Unit> read(Side side, const std::vector<Kernel> &launched = {});
    /* Makes the header that framework projects' kernels start from, for the request's chip. */
    bool precompile();

private:
    const Request &request;
    llvm::LLVMContext &context;
    std::shared_ptr<clang::DependencyCollector> dependencies; /* Of all sides together. */

    std::shared_ptr<clang::CompilerInvocation> make_invocation(Side side);
};

#endif
