/*
 * Checks a RAR archive's headers for what libarchive cannot read. Left to itself, it words a
 * password or a solid archive as corruption, and takes a cut between two files for the end.
 */
#ifndef WORKER_PROGRAMS_UNPACK_RAR_H
#define WORKER_PROGRAMS_UNPACK_RAR_H

#include <stddef.h>

enum rar_fault {
    RAR_NO_FAULT, /* Also for what is no RAR archive. */
    RAR_ENCRYPTED,
    RAR_SOLID_VERSION_4,
    RAR_VOLUME,
    RAR_TRUNCATED,
};

enum rar_fault rar_find_fault(const char *bytes, size_t length);

#endif
