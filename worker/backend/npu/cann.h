/* Finds the vendor's toolkits on this host, and reads what they say of themselves. */
#ifndef WORKER_BACKEND_NPU_CANN_H
#define WORKER_BACKEND_NPU_CANN_H

#include "common/message.h"
#include "worker/backend/toolkit.h"

/* Adds a `struct toolkit` for each folder, or with NULL for each in the installers' usual places.
 */
int cann_find(GStrv folders, GPtrArray *toolkits, struct message *error);
/* Returns the text of the ascend_toolkit_install.info below a toolkit's folder, or NULL. */
char *cann_read_info(const char *folder);
/* Tells whether either's text lists the other's release, such as V100R001C21, as compatible. */
bool cann_suits_driver(const char *toolkit_info, const char *driver_info);

#endif
