/* The part of the host's files that every command sees, as options for bubblewrap. */
#ifndef SANDBOX_SYSTEM_H
#define SANDBOX_SYSTEM_H

#include <glib.h>

#include "common/message.h"

/* `root` is the folder that stands for /, or "" for the host's own. */
GPtrArray *system_options_create(const char *root);
/* Covers a file or folder, if it lies in that part. */
void system_options_hide(GPtrArray *options, const char *real_path);

/* Appends copies of the strings to an array that owns its elements. */
#define OPTIONS_ADD(options, ...) options_add_all(options, (const char *const[]){__VA_ARGS__, NULL})
void options_add_all(GPtrArray *options, const char *const *strings);
/* Fails if a device that every sandbox has is missing on the host, or has been replaced. */
int system_check_devices(struct message *error);

#endif
