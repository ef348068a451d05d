/*
 * A private folder that sandboxes write in, and safe ways to handle what they leave there.
 * Paths are relative to the folder. No link is followed in any component, and the calls are made
 * only while no sandbox that can write to that path is running.
 */
#ifndef SANDBOX_SCRATCH_H
#define SANDBOX_SCRATCH_H

#include <glib.h>

#include "common/message.h"

struct sandbox_host;
struct scratch;

/* False when the disk is so full that a command could fail for that alone. */
bool scratch_disk_has_room(void);

struct scratch *scratch_create(struct sandbox_host *host, struct message *error);
/* Removes the folder, whatever a sandbox made of it. */
void scratch_destroy(struct scratch *scratch);
/* The same, on another thread if the disk can spare the room meanwhile. */
void scratch_destroy_soon(struct scratch *scratch);

/* The space that its files take. */
int64_t scratch_bytes(const struct scratch *scratch);
/*
 * Returns the errno with which the host, by lack of descriptors or a bad disk, failed to open a
 * file here, or 0. After that, a file that seemed to be missing says nothing of the sandbox.
 */
int scratch_host_fault(const struct scratch *scratch);

/* The path to give as a mount's source. It lives as long as the scratch folder. */
const char *scratch_path(struct scratch *scratch, const char *relative);
/* Makes the folder and its parents, for a sandbox to read or write. */
int scratch_make_folder(struct scratch *scratch, const char *relative, struct message *error);
/* Makes a new file and its folders, for a sandbox to read. Returns a descriptor for writing it. */
int scratch_create_file(struct scratch *scratch, const char *relative, struct message *error);
int scratch_write(struct scratch *scratch, const char *relative, const void *bytes, size_t length,
                  struct message *error);
/* Makes a link for a sandbox to follow, unless its folder has something of that name. */
int scratch_provide_link(struct scratch *scratch, const char *relative, const char *target,
                         struct message *error);
/* Returns a descriptor for reading a regular file. */
int scratch_open_file(struct scratch *scratch, const char *relative, struct message *error);
/* Reads a regular file of at most `limit` bytes. A NUL follows the data. */
GBytes *scratch_read(struct scratch *scratch, const char *relative, size_t limit,
                     struct message *error);
/* Gives a folder a new path, whose parent exists. */
int scratch_move_folder(struct scratch *scratch, const char *from, const char *to,
                        struct message *error);
/* Lists the regular files below a folder, sorted, relative to that folder. */
GStrv scratch_list(struct scratch *scratch, const char *relative, struct message *error);

#endif
