/* Divides an upload into the parts that can be built or run: operator projects, and tests. */
#ifndef WORKER_PROGRAMS_UNPACK_PARTS_H
#define WORKER_PROGRAMS_UNPACK_PARTS_H

#include "worker/programs/unpack/exchange.h"
#include "worker/programs/unpack/survey.h"

struct part_list parts_find(const struct survey *survey);
/* If nothing builds, adds the whole upload as a part if it binds an operator to a framework. */
void parts_add_binding(const struct survey *survey, struct part_list *parts);

#endif
