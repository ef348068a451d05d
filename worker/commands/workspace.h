/*
 * Carries a workspace through one job. Beside the project it keeps, for each backend, the installed
 * operators and the home folder. What changed goes to the job's owner as
 * common/protocol/workspace.h has it, since the server opens no archive.
 */
#ifndef WORKER_COMMANDS_WORKSPACE_H
#define WORKER_COMMANDS_WORKSPACE_H

#include "worker/job/job.h"

/* Tells whether the job is a command whose upload is a workspace. */
bool workspace_is_in_use(const struct job *job);
/* Puts the folders in place. Returns the state of each entry, to tell later what has changed. */
GHashTable *workspace_open(struct job *job, struct message *error);
/* What a workspace has no room for is left out, with a note. */
int workspace_keep_changes(struct job *job, GHashTable *stock, struct message *error);

#endif
