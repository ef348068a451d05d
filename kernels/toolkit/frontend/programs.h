/* Joins a source's sides. Each kernel gets its `struct npu_program`, and the ways to launch it. */
#ifndef TOOLKIT_FRONTEND_PROGRAMS_H
#define TOOLKIT_FRONTEND_PROGRAMS_H

#include "kernels/toolkit/frontend/unit.h"

/* The last unit is a core's, or the lenient one. Returns NULL after an error, which has been
 * printed. */
std::unique_ptr<llvm::Module> programs_join(std::vector<Unit> units, const Request &request);

#endif
