/* Turns what the user named into one file to upload. */
#ifndef CLIENT_PROJECTS_PACK_H
#define CLIENT_PROJECTS_PACK_H

#include "common/message.h"

/*
 * Returns a descriptor of the file itself, or of a tar.gz made from the folder. Links and build
 * products are left out of that. Whatever is past the pool's limits is refused here.
 */
int pack_open(const char *path, struct message *error);
/* The same for a folder, without those below it that `unwanted` names. That may be NULL. */
int pack_folder(const char *folder, GPtrArray *unwanted, struct message *error);

#endif
