/* What a chip's compiler refuses as it reads a device function, whether or not a kernel calls it.
 */
#ifndef TOOLKIT_FRONTEND_RULES_H
#define TOOLKIT_FRONTEND_RULES_H

#include "kernels/toolkit/frontend/origins.h"
#include "kernels/toolkit/frontend/request.h"

/* Reports through clang's diagnostics. */
void rules_check(const clang::FunctionDecl *function, Origins &origins, const Request &request);

#endif
