/* The archives that npupool itself writes. Programs that use this link libarchive. */
#ifndef COMMON_TAR_H
#define COMMON_TAR_H

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

/* Starts a tar.gz. If that fails, so does the first write. */
struct archive *tar_open_writer(int fd);

#endif
