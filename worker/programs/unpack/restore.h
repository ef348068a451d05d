/* Unpacks a workspace as its last command left it: with its links, run bits and times. */
#ifndef WORKER_PROGRAMS_UNPACK_RESTORE_H
#define WORKER_PROGRAMS_UNPACK_RESTORE_H

#include "common/message.h"

/* Takes only what npud packed, which is within a workspace's limits. */
int restore_workspace(struct message *error);

#endif
