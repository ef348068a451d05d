/* Finds its way in preprocessed C++ by its brackets. What is not found is at `tokens->len`. */
#ifndef TOOLKIT_COMPILER_SYNTAX_H
#define TOOLKIT_COMPILER_SYNTAX_H

#include "kernels/toolkit/source/tokenizer.h"

/* Leaves out line markers and pragmas, and gives each token the line that it has in its own file.
 */
GArray *syntax_tokenize(const char *text);
bool token_is_one_of(const GArray *tokens, gssize index, const char *punctuation);

/* Returns the bracket that closes this one. Any other token closes itself. */
gssize syntax_closing(const GArray *tokens, gssize opening);
/* Returns the first of the given punctuation from `index` on that is in no further bracket. */
gssize syntax_find_outer(const GArray *tokens, gssize index, const char *punctuation);
/* Given a token at the head of a declaration, returns the one after the last semicolon or brace. */
gssize syntax_declaration_start(const GArray *tokens, gssize index);

#endif
