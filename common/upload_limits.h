/* The limits on an upload, which npuctl, npud and the worker each enforce. */
#ifndef COMMON_UPLOAD_LIMITS_H
#define COMMON_UPLOAD_LIMITS_H

enum {
    UPLOAD_LIMIT_MIB = 128,
    UPLOAD_UNPACKED_LIMIT_GIB = 1,
    UPLOAD_FILE_LIMIT = 20000,
};

#endif
