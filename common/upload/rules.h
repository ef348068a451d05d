/* What an upload may hold. npuctl, the pages, npud and the worker all take their rules from here.
 */
#ifndef COMMON_UPLOAD_RULES_H
#define COMMON_UPLOAD_RULES_H

#include <stdbool.h>

enum {
    UPLOAD_LIMIT_MIB = 128,
    UPLOAD_UNPACKED_LIMIT_GIB = 1,
    UPLOAD_FILE_LIMIT = 20000,
};

/* The reasons for which a user's folder is gone through. Each passes over its own share of it. */
enum walk {
    WALK_UPLOAD = 1 << 0,    /* To pack it. */
    WALK_WORKSPACE = 1 << 1, /* To pack a workspace for grading. */
    WALK_WRAPPER = 1 << 2,   /* To see whether it holds nothing but one folder. */
    WALK_SEARCH = 1 << 3,    /* To find its projects and tests. */
    WALK_SOURCES = 1 << 4,   /* To take the sources that a person wrote. */
    WALK_PROBLEM = 1 << 5,   /* To read a problem and its starter. */
    WALK_ARTIFACTS = 1 << 6, /* To keep what a job wrote. */
};

struct left_out {
    const char *name;    /* Of a file or a folder. It may have wildcards, but for WALK_UPLOAD. */
    const char *witness; /* Unless it is NULL, the row holds only where NAME/WITNESS exists. */
    unsigned walks;
};

/* It ends with a NULL name. */
extern const struct left_out LEFT_OUT[];

/* Tells whether the walk passes over this entry of the disk, by its last name. */
bool upload_skips_entry(enum walk walk, const char *path);
/* Tells whether it passes over any name in a relative path. Rows with a witness do not count. */
bool upload_skips_path(enum walk walk, const char *path);

#endif
