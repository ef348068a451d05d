/* The files that msopgen and the builder read from the toolkit and write for a project. */
#ifndef TOOLKIT_SOURCE_FILES_H
#define TOOLKIT_SOURCE_FILES_H

#include <fts.h>
#include <glib.h>

#include "common/message.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

/* Makes the folders above a file. Writing one does so too. */
int file_make_folders(const char *path, struct message *error);
int file_write(const char *path, const char *text, int mode, struct message *error);
char *file_read(const char *path, struct message *error);

/*
 * Returns the toolkit's share/NAME with each @KEY@ replaced. `replacements` holds keys and values
 * in turn, and ends with NULL.
 */
char *template_fill(const char *name, const char *const *replacements, struct message *error);

#endif
