/* One installed CANN toolkit, or the CPU model, as sandboxes are shown it. */
#ifndef WORKER_BACKEND_TOOLKIT_H
#define WORKER_BACKEND_TOOLKIT_H

#include <glib.h>

/* Where every sandbox sees the toolkit, which is where users' presets expect it. */
#define BACKEND_ROOT "/usr/local/Ascend/ascend-toolkit"
#define BACKEND_TOOLKIT BACKEND_ROOT "/latest"

struct toolkit {
    char *version;
    char *folder;       /* On the host. It holds set_env.sh. */
    const char *script; /* Where sandboxes see that file. */
    GArray *mounts;     /* Of `struct sandbox_mount`: the toolkit and the driver's files. */
    /* The host's folder of libtiling_call.so and libreplay.so, as compiled for this toolkit. */
    char *harness;
};

/*
 * Sandboxes see the folder as BACKEND_ROOT if it holds `latest`. Releases from 8.5 on have none,
 * and are seen as BACKEND_TOOLKIT. The caller sets the harness.
 */
struct toolkit *toolkit_new(const char *version, const char *folder);
void toolkit_free(void *toolkit);
/* Makes a path lead to the toolkit's folder in sandboxes too. */
void toolkit_add_alias(struct toolkit *toolkit, const char *path);

#endif
