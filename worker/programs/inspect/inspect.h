/* Reads a graded project's text for the worker. It is part of the unpacker. */
#ifndef WORKER_PROGRAMS_INSPECT_INSPECT_H
#define WORKER_PROGRAMS_INSPECT_INSPECT_H

#include "worker/source/inspection.h"

/* A project whose sources are past their limits gets an empty report. */
struct inspection *inspect_project(const char *folder, bool wants_marks);

#endif
