/* The handlers of /workspaces, and what they share. A workspace is its owner's alone. */
#ifndef SERVER_API_WORKSPACES_H
#define SERVER_API_WORKSPACES_H

#include "server/http/request.h"
#include "server/store/workspaces.h"
#include "server/workspaces/snapshot.h"

#define DECLARATIONS "server/api/workspaces.def"
#include "common/record/declare.h"

/* workspaces.c */
request_handler api_list_workspaces, api_add_workspace, api_get_workspace, api_change_workspace,
    api_remove_workspace;
/* Returns the workspace in the path. */
struct workspace_summary *api_find_workspace(struct request *request, struct message *error);
/* Of the workspace in the path. Each takes memory, so a user may have only so many at once. */
struct snapshot *api_take_snapshot(struct request *request, enum snapshot_scope scope,
                                   struct message *error);
/* Refuses a bad name, an unknown problem, or one workspace too many. Both may be NULL. */
int api_check_new_workspace(struct request *request, const char *name, const char *problem,
                            struct message *error);

/* workspace_files.c */
request_handler api_get_workspace_file, api_admit_workspace_file, api_put_workspace_file,
    api_remove_workspace_file, api_move_workspace_file;
/* Refuses an entry that breaks the workspace's rules. The caller holds a transaction. */
int api_write_workspace_entry(struct request *request, const char *id,
                              const struct workspace_entry *entry, struct message *error);

/* workspace_jobs.c */
request_handler api_run_workspace_job, api_admit_import, api_import_workspace;

/* workspace_download.c */
request_handler api_get_workspace_archive;

/* workspace_changes.c */
request_handler api_put_lease_changes;

#endif
