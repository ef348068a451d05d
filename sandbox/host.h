/* What the sandbox's own files know of the host. It does not change while commands run. */
#ifndef SANDBOX_HOST_H
#define SANDBOX_HOST_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

struct sandbox_host {
    char *bubblewrap;
    char *init_program;
    /* Whom commands run as. That is this process's user, unless it is root. */
    bool drops_root;
    uid_t uid;
    gid_t gid;
    struct claim *folder;        /* Holds every scratch folder. */
    struct cgroup_root *cgroups; /* NULL where none is delegated. */
    GThreadPool *sweeper;        /* Destroys the scratch folders that it is given. */
    GBytes *filter;
    GPtrArray *system_options; /* bubblewrap's, for the read-only system. */
};

/* Makes an open file the property of the user whom commands run as. */
int host_hand_over(const struct sandbox_host *host, int fd);
/* Tells whether that user may pass through the folders above a path that holds no link. */
bool host_can_reach(const struct sandbox_host *host, const char *real_path);

#endif
