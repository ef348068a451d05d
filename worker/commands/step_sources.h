/* The sources among which a step's findings are placed. `part` is NULL for the whole upload. */
#ifndef WORKER_COMMANDS_STEP_SOURCES_H
#define WORKER_COMMANDS_STEP_SOURCES_H

#include "worker/job/job.h"

/* Sets the job's sources, before the step runs. */
int step_sources_read(struct job *job, const cJSON *part, struct message *error);
/* Adds those that the step wrote. One that is a mere copy stands for the file that it came from. */
void step_sources_add_written(struct job *job, const cJSON *part);

#endif
