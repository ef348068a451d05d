/* Puts the files that a job wrote into a folder. Their archive is not trusted. */
#ifndef CLIENT_JOBS_ARTIFACTS_H
#define CLIENT_JOBS_ARTIFACTS_H

#include "client/pool/api.h"

/* Accepts a folder that is empty or not there yet, so that no file of the user's is replaced. */
int artifacts_check_folder(const char *folder, struct message *error);
/* Returns a descriptor of an empty file that has no name. */
int artifacts_make_room(struct message *error);

/* These add the files' names to `paths` unless it is NULL. */
int artifacts_unpack(int archive_fd, const char *folder, struct text_list *paths,
                     struct message *error);
int artifacts_download(struct api *api, const char *id, const char *folder, struct text_list *paths,
                       struct message *error);

GBytes *artifacts_fetch_one(struct api *api, const char *id, const char *path,
                            struct message *error);

#endif
