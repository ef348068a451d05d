/* The room that is left for the data folder. */
#ifndef SERVER_DISK_H
#define SERVER_DISK_H

#include "common/message.h"

extern const struct message DISK_IS_FULL;

bool disk_has_room(const char *data, double bytes);

#endif
