/* Makes machine code. Nothing is optimised: compiling takes longer than running does. */
#ifndef TOOLKIT_FRONTEND_OBJECT_H
#define TOOLKIT_FRONTEND_OBJECT_H

#include <llvm/IR/Module.h>

/* Returns false after an error, which has been printed. */
bool object_write(llvm::Module &module, const std::string &path);

#endif
