/*
 * Follows all that a kernel can come to run. A card's compiler refuses some things only there, as
 * it makes instructions, and it learns there which cores the kernel needs.
 */
#ifndef TOOLKIT_FRONTEND_SURVEY_H
#define TOOLKIT_FRONTEND_SURVEY_H

#include "kernels/toolkit/frontend/complaint.h"
#include "kernels/toolkit/frontend/unit.h"

/*
 * Sets each kernel's `cores`, and leaves a device's module with nothing that no core needs. Returns
 * false after an error, which has been printed.
 */
bool survey_unit(Unit &unit, const Request &request);
/* A call that does not could give the function pointers that nothing has checked. */
bool survey_call_fits(const llvm::CallBase &call, const llvm::Function &callee);
/* The line is 0 where none is known. */
Place place_of(const llvm::Instruction &instruction);

#endif
