/*
 * Leaves each launch's times for msprof, in the folder that NPUPOOL_PROFILE names: a line of JSON
 * in launches.jsonl, and for a kernel's first launch a trace.
 */
#ifndef MODEL_TIME_PROFILE_H
#define MODEL_TIME_PROFILE_H

#include "kernels/model/time/timeline.h"

bool profile_wants_trace(const struct npu_launch *launch);
void profile_write(const struct timeline *timeline, double duration_us);

#endif
