/* A backend is some CANN toolkits and the chips that they drive. The stages know nothing more. */
#ifndef WORKER_BACKEND_BACKEND_H
#define WORKER_BACKEND_BACKEND_H

#include <glib.h>

#include "common/message.h"
#include "sandbox/scratch.h"
#include "worker/backend/toolkit.h"

/* Members left NULL take their defaults. All but the name are for cards. */
struct backend_options {
    char *name;
    GStrv toolkit_folders;
    char *chips;     /* The numbers of those to use, between commas. */
    char *sysroot;   /* Where the host's /dev and driver are. */
    char *downloads; /* What operator repositories would download. */
};

struct backend {
    const char *name;
    const char *timing;  /* "measured" or "estimated". */
    GPtrArray *toolkits; /* Of `struct toolkit`. The first is the default. */
    char *missing_api;   /* What the toolkits lack of CANN, for missing_api.h, or NULL. */
    struct chips *chips; /* NULL for the CPU model, which stands in for every chip. */
    struct scratch *scratch;
};

struct backend *backend_open(const struct backend_options *options, struct sandbox_host *host,
                             struct message *error);
void backend_close(struct backend *backend);
/* A version of NULL gives the default. */
const struct toolkit *backend_find_toolkit(const struct backend *backend, const char *version,
                                           struct message *error);
/* Returns what can run now: {"backend", "toolkits": [versions], "socs": [names], "chips"}. */
cJSON *backend_offer(const struct backend *backend);

/* Each backend fills in the members that follow its name. */
int backend_cpu_describe(struct backend *backend, const struct backend_options *options,
                         struct sandbox_host *host, struct message *error);
int backend_npu_describe(struct backend *backend, const struct backend_options *options,
                         struct sandbox_host *host, struct message *error);

#endif
