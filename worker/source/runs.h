/* Hashes each run of tokens in a text, so that new names, comments and layout change nothing. */
#ifndef WORKER_SOURCE_RUNS_H
#define WORKER_SOURCE_RUNS_H

#include "worker/source/inspection.h"

/* Returns an array of `struct source_mark`. */
GArray *runs_hash(const char *text);

GHashTable *run_set_new(void);
/* Returns false if the hash was there already. */
bool run_set_add(GHashTable *set, int64_t hash);

#endif
