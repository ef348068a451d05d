/* Writes an archive's files and folders, and nothing else, below one folder. */
#ifndef WORKER_PROGRAMS_UNPACK_EXTRACT_H
#define WORKER_PROGRAMS_UNPACK_EXTRACT_H

#include <stdint.h>

#include "common/message.h"

/* What an upload has given so far. Archives inside it count against the same limits. */
struct extraction {
    int64_t bytes;
    int file_count;
    int folder_count;
    GPtrArray *skipped_links; /* Their paths. */
    bool host_failed;         /* The error is no fault of the archive's. */
};

int extract_archive(struct extraction *extraction, const char *archive_path, const char *folder,
                    struct message *error);

#endif
