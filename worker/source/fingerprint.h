/* Reduces sources to marks that survive new names, comments and layout, for the similarity report.
 */
#ifndef WORKER_SOURCE_FINGERPRINT_H
#define WORKER_SOURCE_FINGERPRINT_H

#include "common/protocol/result.h"
#include "worker/source/inspection.h"

/* Returns the indices of the sources that a fingerprint covers, in its order, as an array of guint.
 */
GArray *fingerprint_choose_sources(const GPtrArray *sources);
/* Each hash stands once, and none is of a run that the starter, {path: text}, has too. */
struct fingerprint *fingerprint_make(const GPtrArray *sources, const struct inspection *inspection,
                                     const cJSON *starter);

#endif
