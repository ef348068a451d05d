/* Brings what a job changed back into its workspace. An edit made meanwhile wins. */
#ifndef SERVER_WORKSPACES_MERGE_H
#define SERVER_WORKSPACES_MERGE_H

#include "server/base/server.h"
#include "server/store/leases.h"

/*
 * Runs in the transaction that finished the job, whose notes then name what was left out. The
 * contents are blobs by then, so it only moves rows.
 */
int merge_job_changes(struct server *server, const struct lease *lease, struct message *error);

#endif
