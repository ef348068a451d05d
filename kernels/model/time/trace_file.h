/* Writes the trace in Chrome's format: a process for each core and a thread for each pipe. */
#ifndef MODEL_TIME_TRACE_FILE_H
#define MODEL_TIME_TRACE_FILE_H

#include <stdio.h>

#include "kernels/model/time/timeline.h"

void trace_file_write(const struct timeline *timeline, FILE *file);

#endif
