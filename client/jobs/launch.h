/* Starts a job from a folder or an archive, in the pool or on this machine, and shows it. */
#ifndef CLIENT_JOBS_LAUNCH_H
#define CLIENT_JOBS_LAUNCH_H

#include "client/command_line/invocation.h"
#include "common/protocol/request.h"

/* With those of job_options, these are the options of every command that starts a job. */
extern const struct option LAUNCH_OPTIONS[];
/* For the kinds of job that run a project's own scripts, and keep what they write. */
extern const struct option LAUNCH_OUTPUT_OPTIONS[];

/* The command's name is the job's kind, and its first argument the path. Returns the exit status.
 */
int launch_job(const struct invocation *invocation, struct message *error);
int launch_command(const struct invocation *invocation, const char *command, struct message *error);

#endif
