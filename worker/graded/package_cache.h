/* The packages that a worker built lately, so that a learner who sends the same source waits less.
 */
#ifndef WORKER_GRADED_PACKAGE_CACHE_H
#define WORKER_GRADED_PACKAGE_CACHE_H

#include "sandbox/scratch.h"

/* The folder of a package's scratch that the build installs into. */
#define PACKAGE_VENDORS "vendors"

/* Nothing writes to a package's files once its build has ended. */
struct package {
    char *key;
    struct scratch *scratch;
    GString *output; /* What the build printed. */
};

struct package *package_new(struct sandbox_host *host, const char *key, struct message *error);
/* The folder goes with the last reference. */
void package_release(struct package *package);

/* Safe to use from any thread. */
struct package_cache;

struct package_cache *package_cache_new(void);
void package_cache_free(struct package_cache *cache);
/* Returns a new reference, or NULL. */
struct package *package_cache_find(struct package_cache *cache, const char *key);
/* Makes room by dropping the packages that were used longest ago. */
void package_cache_add(struct package_cache *cache, struct package *package);

#endif
