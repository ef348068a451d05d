/*
 * Address spaces mean nothing to the host, so it takes two device functions that differ only in
 * one for the same. It uses neither, and the cores' readings find those that truly are the same.
 */
#ifndef TOOLKIT_FRONTEND_TWINS_H
#define TOOLKIT_FRONTEND_TWINS_H

#include <clang/Basic/Diagnostic.h>
#include <clang/Lex/Token.h>

/* Takes back the engine's errors about such twins. The source's tokens must last while it parses.
 */
void twins_excuse(clang::DiagnosticsEngine &engine, llvm::ArrayRef<clang::Token> tokens);

#endif
