/* Starts a job from a folder or an archive, in the pool or on this machine, and shows it. */
#ifndef CLIENT_JOBS_LAUNCH_H
#define CLIENT_JOBS_LAUNCH_H

#include "client/command_line/invocation.h"

/* The options of every command that starts a job. */
extern const struct option LAUNCH_OPTIONS[];
/* For the kinds of job that run a project's own scripts, and keep what they write. */
extern const struct option LAUNCH_OUTPUT_OPTIONS[];

/*
 * The first argument is the path. `request` has the command's own parameters of the job, and gains
 * those of LAUNCH_OPTIONS. Returns the exit status.
 */
int launch_job(const struct invocation *invocation, cJSON *request, struct message *error);
/* Runs a command that has no options of its own, and whose name is the kind of its job. */
int launch_plain_job(const struct invocation *invocation, struct message *error);

#endif
