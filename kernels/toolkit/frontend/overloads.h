/*
 * Tells a call that is wrong from one that only this toolkit lacks.
 *
 * Each line of share/missing-overloads.txt has the values of __NPU_ARCH__ that it holds for, and
 * then forms such as `AscendC::Fill(LocalTensor,n,*1)<2-3>`. `n` is a number and `*1` a pointer to
 * address space 1. The form is missing if the call spells out 2 to 3 template arguments.
 */
#ifndef TOOLKIT_FRONTEND_OVERLOADS_H
#define TOOLKIT_FRONTEND_OVERLOADS_H

#include <clang/AST/Expr.h>

#include "kernels/toolkit/frontend/request.h"

/* Takes a call that clang has refused. If CANN has its form, returns that for people, else "". */
std::string overloads_find_missing(const clang::RecoveryExpr &call, const Request &request);

#endif
