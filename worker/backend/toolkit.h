/* One installed CANN toolkit, or the CPU model, as sandboxes are shown it. */
#ifndef WORKER_TOOLKIT_LATEST_H
#define WORKER_TOOLKIT_LATEST_H

#include <glib.h>
#include <stdbool.h>

/* Where every sandbox sees the toolkit, which is where users' presets expect it. */
#define TOOLKIT_ROOT "/usr/local/Ascend/ascend-toolkit"
#define TOOLKIT_LATEST TOOLKIT_ROOT "/latest"

struct toolkit {
    char *version;
    char *folder;       /* On the host. It holds set_env.sh. */
    const char *script; /* Where sandboxes see that file. */
    GArray *mounts;     /* Of `struct sandbox_mount`: the toolkit and the driver's files. */
    /* The host's folder of libtiling_call.so and libreplay.so, as compiled for this toolkit. */
    char *harness;
    const char *variable; /* NAME=VALUE, set before the script runs, or NULL. */
    char *missing_api;    /* What it lacks of CANN, for missing_api.h, or NULL. */
    /* A script can print anything, so this is not believed where it would make card time free. */
    bool reports_own_faults;
    bool builds_dependencies; /* A repository's build first compiles the libraries that it uses. */
};

/*
 * Sandboxes see the folder as TOOLKIT_ROOT if it holds `latest`. Releases from 8.5 on have none,
 * and are seen as TOOLKIT_LATEST. The caller sets the harness.
 */
struct toolkit *toolkit_new(const char *version, const char *folder);
void toolkit_free(void *toolkit);
/* Makes a path lead to the toolkit's folder in sandboxes too. */
void toolkit_add_alias(struct toolkit *toolkit, const char *path);

#endif
