/* Walks folders that a command controls: by descriptor, following no link, whatever their modes. */
#ifndef SANDBOX_TREE_H
#define SANDBOX_TREE_H

#include <glib.h>
#include <stdint.h>
#include <sys/stat.h>

/* Opens a folder for reading. If the command took its permissions away, they are given back. */
int tree_open_folder(int parent_fd, const char *name);

/* The space that one file is charged for. Empty and sparse files are not free. */
int64_t tree_file_bytes(const struct stat *status);
/* The space below a folder, which may be changing. Nesting past all reason counts as endless. */
int64_t tree_bytes(const char *path);
/* Adds the paths of the regular files below a folder. Fails on nesting past all reason. */
int tree_list(int folder_fd, GPtrArray *paths);
void tree_remove(const char *path);

#endif
