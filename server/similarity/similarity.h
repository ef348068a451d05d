/* Describes a pair of submissions, and where their fingerprints match. */
#ifndef SERVER_SIMILARITY_SIMILARITY_H
#define SERVER_SIMILARITY_SIMILARITY_H

#include "common/protocol/exams/similarity.h"
#include "server/similarity/similar_pairs.h"

/* What it returns borrows the entrants. */
struct likeness similarity_describe(const struct similar_pair *pair, struct entrant *left,
                                    struct entrant *right);
/* The entrants have their marks and files. */
struct source_comparison *similarity_compare(struct entrant *left, struct entrant *right);

#endif
