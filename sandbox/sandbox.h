/*
 * Runs one command under limits and reports what it used. It knows nothing of jobs.
 *
 * The command sees a read-only system, the given mounts and environment, a private /tmp and no
 * network. When sandbox_run returns, every process that it started is gone. Several threads may
 * run sandboxes of one host at once.
 */
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include "common/message.h"
#include "sandbox/command.h"

/* What this machine offers: bubblewrap, the unprivileged user, the cgroups. */
struct sandbox_host;

/* Fails, saying how to fix the host, when no sandbox can be made. */
struct sandbox_host *sandbox_host_open(struct message *error);
void sandbox_host_close(struct sandbox_host *host);
/* Keeps a file or folder from commands even if it lies among the system's. Call it before any run.
 */
void sandbox_host_hide(struct sandbox_host *host, const char *path);
/* 1 or 2, or 0 where no cgroup is delegated and rlimits and sampling keep the limits. */
int sandbox_host_cgroup_version(const struct sandbox_host *host);

/* Fails only when the sandbox itself does. How the command ended is in `usage`. */
int sandbox_run(struct sandbox_host *host, const struct sandbox_command *command,
                struct sandbox_usage *usage, struct message *error);

#endif
