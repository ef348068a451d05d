/* Picks a fingerprint's marks by winnowing (Schleimer, Wilkerson and Aiken, 2003). */
#ifndef WORKER_PROGRAMS_INSPECT_MARKS_H
#define WORKER_PROGRAMS_INSPECT_MARKS_H

#include "worker/source/inspection.h"

void marks_pick(const GPtrArray *sources, struct inspection *inspection);

#endif
