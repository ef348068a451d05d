/* What is read from a __global__ function's declaration, and what is made for it. */
#ifndef TOOLKIT_FRONTEND_KERNELS_H
#define TOOLKIT_FRONTEND_KERNELS_H

#include "kernels/toolkit/frontend/unit.h"

namespace clang
{
class CodeGenerator;
class FunctionDecl;
class Sema;
} // namespace clang

Kernel kernel_describe(const clang::FunctionDecl *function, clang::CodeGenerator &generator);
/* The kind that __vector__, __cube__ or __mix__ gives. */
std::optional<npu_kernel_kind> kernel_qualified_kind(const clang::FunctionDecl *function);
/* Has clang show where each parameter is, in a body that is empty if the kernel's was not read. */
void kernel_prepare_stub(clang::FunctionDecl *function);
/* Instantiates npupool_enter, of npupool/entry.h. Returns NULL after an error. */
clang::FunctionDecl *kernel_make_entry(clang::FunctionDecl *function, clang::Sema &sema);

#endif
