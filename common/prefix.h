/* Finds the files that are installed beside the running program. */
#ifndef COMMON_PREFIX_H
#define COMMON_PREFIX_H

/* For a program in PREFIX/bin, returns PREFIX/relative, for g_free. */
char *prefix_path(const char *relative);

#endif
