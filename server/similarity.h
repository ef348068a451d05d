/* Compares the fingerprints of submissions. It touches no state, so any thread may do it. */
#ifndef SERVER_SIMILARITY_H
#define SERVER_SIMILARITY_H

#include "common/json.h"

/*
 * Takes the rows of fingerprints_list_entrants. Returns the `limit` most alike of the pairs that
 * reach `least`, as {similarity, shared, left: {job, name}, right: {job, name}}.
 */
cJSON *similarity_list_pairs(const cJSON *entrants, double least, size_t limit);

/* Takes two rows of fingerprints_find, and returns their pair with its files and `matches`. */
cJSON *similarity_compare(const cJSON *left, const cJSON *right);

#endif
