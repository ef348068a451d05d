/* The case.json that worker/programs/data/make_cases.py writes for the tiler and the runner. */
#ifndef WORKER_PROGRAMS_HARNESS_PLAN_H
#define WORKER_PROGRAMS_HARNESS_PLAN_H

#include "common/protocol/problem.h"

#define DECLARATIONS "worker/programs/harness/plan.def"
#include "common/record/declare.h"

static inline struct call_plan *call_plan_read(const char *folder, struct message *error)
{
    g_autofree char *path = g_build_filename(folder, "case.json", NULL);
    g_autoptr(cJSON) json = json_read_file(path, error);
    return json ? call_plan_from_json(json) : NULL;
}

#endif
