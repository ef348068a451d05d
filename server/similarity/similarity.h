/* Describes a pair of submissions, and where their fingerprints match. */
#ifndef SERVER_SIMILARITY_SIMILARITY_H
#define SERVER_SIMILARITY_SIMILARITY_H

#include "common/json.h"
#include "server/similarity/similar_pairs.h"

/* Takes rows of fingerprints_list_entrants, and returns {similarity, shared, left, right}. */
cJSON *similarity_describe(const struct similar_pair *pair, const cJSON *left, const cJSON *right);

/* Takes two rows of fingerprints_find, and returns their pair with its files and `matches`. */
cJSON *similarity_compare(const cJSON *left, const cJSON *right);

#endif
