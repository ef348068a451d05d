/* Reads from a project's text what routing needs to know before anything is compiled. */
#ifndef WORKER_PROGRAMS_UNPACK_DESCRIBE_H
#define WORKER_PROGRAMS_UNPACK_DESCRIBE_H

#include "common/json.h"

/* Returns {"operators": [names], "socs": [names]}. `files` may list more than the project's. */
cJSON *describe_project(const char *project, const GPtrArray *files, struct message *error);
/* Puts first the chips that the project's own build.sh would build for. */
void describe_prefer_preset_socs(cJSON *found, const char *project);

#endif
