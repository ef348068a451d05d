/* A backend is a CANN toolkit and the devices that it drives. The stages know nothing more. */
#ifndef WORKER_BACKEND_H
#define WORKER_BACKEND_H

#include <glib.h>

#include "common/message.h"

/* Where every sandbox sees the toolkit, which is where users' presets expect it. */
#define BACKEND_ROOT "/usr/local/Ascend/ascend-toolkit"
#define BACKEND_TOOLKIT BACKEND_ROOT "/latest"

struct backend {
    const char *name;
    const char *timing; /* "measured" or "estimated". */
    char *toolkit_name;
    char *root;          /* The folder that holds set_env.sh and `latest`. */
    GStrv devices;       /* The nodes that the run stage sees. */
    GStrv socs;          /* The chips that it runs. */
    GStrv missing_names; /* Names of the real API that this toolkit lacks. */
};

struct backend *backend_open(const char *name, struct message *error);
void backend_close(struct backend *backend);
bool backend_lacks(const struct backend *backend, const char *name);

/* Each backend fills in the members that follow its name. */
int backend_cpu_describe(struct backend *backend, struct message *error);

#endif
