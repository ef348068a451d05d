/* Takes a side's declarations from the parser, checks them, and makes its `struct Unit`. */
#ifndef TOOLKIT_FRONTEND_DECLARATIONS_H
#define TOOLKIT_FRONTEND_DECLARATIONS_H

#include "kernels/toolkit/frontend/unit.h"

namespace clang
{
class ASTConsumer;
class CompilerInstance;
} // namespace clang

/* The unit gets no module if there was an error. */
std::unique_ptr<clang::ASTConsumer> declarations_consumer(clang::CompilerInstance &compiler,
                                                          const Request &request, Unit &unit,
                                                          llvm::LLVMContext &context);

#endif
