/*
 * The three forms of Ascend C that are not C++: `[aicore]`, `kernel<<<…>>>(…)`, and an array that a
 * function declares in `__ubuf__`. clang's parser cannot be extended, so it is given the tokens of
 * the C++ that each form means. They keep their places, and so do all diagnostics.
 */
#ifndef TOOLKIT_FRONTEND_DIALECT_H
#define TOOLKIT_FRONTEND_DIALECT_H

#include <clang/Lex/Token.h>
#include <vector>

#include "kernels/toolkit/frontend/request.h"

namespace clang
{
class Preprocessor;
}

/* Preprocesses the whole source. */
std::vector<clang::Token> dialect_read(clang::Preprocessor &preprocessor, Side side);

#endif
