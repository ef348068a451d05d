/* Reads from a project's text what routing needs to know before anything is compiled. */
#ifndef WORKER_PROGRAMS_UNPACK_DESCRIBE_H
#define WORKER_PROGRAMS_UNPACK_DESCRIBE_H

#include "common/protocol/lease.h"

/* `files` may list more than the project's. */
struct upload_facts *describe_project(const char *project, const GPtrArray *files,
                                      struct message *error);
/* Puts first the chips that the project's own build.sh would build for. */
void describe_prefer_preset_socs(struct upload_facts *found, const char *project);

#endif
