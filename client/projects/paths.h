/* Checks the names of files that a server asks npuctl to write. */
#ifndef CLIENT_PROJECTS_PATHS_H
#define CLIENT_PROJECTS_PATHS_H

#include <stdbool.h>

bool path_stays_inside(const char *name);

#endif
