/* Opens an archive by its content, whatever it is named, and words what is wrong with it. */
#ifndef WORKER_PROGRAMS_UNPACK_READER_H
#define WORKER_PROGRAMS_UNPACK_READER_H

#include <archive.h>
#include <archive_entry.h>

#include "common/message.h"

typedef struct archive Reader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, archive_read_free)

Reader *reader_open(const char *path, struct message *error);
/* Returns 1 with the next entry, or 0 at the archive's proper end. */
int reader_next(Reader *reader, struct archive_entry **entry, struct message *error);
/* Reads from the current entry. Returns 0 at its end. */
ssize_t reader_read(Reader *reader, void *buffer, size_t size, struct message *error);

#endif
