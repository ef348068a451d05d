/*
 * A backend is some toolkits and the devices that they drive. Stages know it only by this
 * interface, which cpu/ and npu/ fill in.
 */
#ifndef WORKER_BACKEND_BACKEND_H
#define WORKER_BACKEND_BACKEND_H

#include "common/protocol/lease.h"
#include "common/protocol/soc.h"
#include "sandbox/scratch.h"
#include "worker/backend/program.h"

/* Members left NULL take their defaults. All but the name are for cards. */
struct backend_options {
    char *name;
    GStrv toolkit_folders;
    char *chips;     /* The numbers of those to use, between commas. */
    char *sysroot;   /* Where the host's /dev and driver are. */
    char *downloads; /* What operator repositories would download. */
};

struct device_request {
    const struct soc *soc;
    const char *chip; /* Its id in the offer, or NULL for any. */
    int cancel_fd;
    struct scratch *scratch; /* For what the device's runtime writes. */
};

struct backend {
    enum backend_kind kind;
    enum timing timing;
    /* How often to time a case, after the launch that judges it. With 0, that launch is timed. */
    unsigned timed_samples;
    struct sandbox_host *host;
    GPtrArray *toolkits; /* Of `struct toolkit`. The first is the default. */

    /* Adds the SoCs that can run now and, if they are real, the chips. */
    void (*offer_devices)(const struct backend *backend, struct offer *offer);
    /* Waits for a device. Fails once cancelled, or with "CHIP: reason" if none is healthy. */
    struct device *(*take_device)(const struct backend *backend,
                                  const struct device_request *request, struct message *error);
    void (*close)(struct backend *backend);
};

/* A version of NULL gives the default. */
const struct toolkit *backend_find_toolkit(const struct backend *backend, const char *version,
                                           struct message *error);
/* Returns what can run now. It does not name the worker. */
struct offer *backend_offer(const struct backend *backend);

#endif
