/* What the operator repositories' own builds would download, as an administrator has staged it. */
#ifndef WORKER_BACKEND_NPU_DOWNLOADS_H
#define WORKER_BACKEND_NPU_DOWNLOADS_H

#include "worker/backend/toolkit.h"

#include "common/message.h"

/* Shows the folder, read-only, to the jobs that use the toolkit. */
int downloads_mount(struct toolkit *toolkit, const char *folder, struct message *error);
/* Prints a line of `doctor` for each repository. The folder may be NULL. */
void downloads_check(const char *folder);

#endif
