/* Gives arrays that are declared __ubuf__ their room in the unified buffer. */
#ifndef TOOLKIT_COMPILER_LOCAL_ARRAYS_H
#define TOOLKIT_COMPILER_LOCAL_ARRAYS_H

/* Takes preprocessed text. Returns it without __ubuf__, for g_free. Every token keeps its line. */
char *local_arrays_rewrite(const char *text);

#endif
