/*
 * Reduces sources to marks that survive new names, comments and layout, for the similarity report.
 * It is winnowing (Schleimer, Wilkerson and Aiken, 2003) over runs of tokens.
 */
#ifndef WORKER_SOURCE_FINGERPRINT_H
#define WORKER_SOURCE_FINGERPRINT_H

#include "worker/source/sources.h"

/*
 * Returns {"files": {path: text}, "marks": [[hash, index among the files, first line, last line]]}.
 * Each hash stands once, and none is of a run that the starter, {path: text}, has too.
 */
cJSON *fingerprint_make(const GPtrArray *sources, const cJSON *starter);

#endif
