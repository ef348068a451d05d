/* Findings of the kind `performance`, each given only where mending it should save real time. */
#ifndef MODEL_TIME_HINTS_H
#define MODEL_TIME_HINTS_H

#include "kernels/model/time/timeline.h"

void hints_give(const struct timeline *timeline);

#endif
