/* Limits and counts a sandbox's memory, processes and CPU time with cgroup v1 or v2. */
#ifndef SANDBOX_CGROUP_H
#define SANDBOX_CGROUP_H

#include "common/message.h"
#include "sandbox/command.h"
#include "sandbox/init/protocol.h"
#include "sandbox/sample.h"

/* This process's place for groups, below its own cgroup. */
struct cgroup_root;

/* Returns NULL where this process may not make groups with the controllers that it needs. */
struct cgroup_root *cgroup_root_open(void);
void cgroup_root_close(struct cgroup_root *root);
int cgroup_root_version(const struct cgroup_root *root);

/* The group of one sandbox. */
struct cgroup;

struct cgroup *cgroup_create(struct cgroup_root *root, const struct sandbox_limits *limits,
                             struct message *error);
void cgroup_destroy(struct cgroup *group);
/* Gives files to which a process with one thread writes "0" to join, whatever user it is. */
int cgroup_open_entrances(const struct cgroup *group, struct init_fds *entrances,
                          struct message *error);
struct sample cgroup_sample(const struct cgroup *group);

#endif
