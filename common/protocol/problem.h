#ifndef COMMON_PROTOCOL_PROBLEM_H
#define COMMON_PROTOCOL_PROBLEM_H

#include "common/protocol/operator.h"

#define PROBLEM_MARKER_FILE "npupool.json"
#define PROBLEM_FILES_SCHEMA                                                                       \
    "{\"type\": \"object\", \"additionalProperties\": {\"type\": \"string\"}}"

#define DECLARATIONS "common/protocol/problem.def"
#include "common/record/declare.h"

enum {
    TENSOR_MAX_RANK = 8,
    TENSOR_MAX_ELEMENTS = 1 << 26,
};

const struct dtype_traits *tensor_dtype(const struct problem_tensor *tensor);
size_t tensor_elements(const struct problem_tensor *tensor);
size_t tensor_bytes(const struct problem_tensor *tensor);

/*
 * Finds the definition's first variant whose types are those of the case's tensors, by position. A
 * tensor with no type fits any.
 */
bool problem_case_find_variant(const struct problem_case *test_case,
                               const struct operator_definition *definition, size_t *variant);

/* The error lists the ids that there are. */
const struct problem *problem_find(struct problem_list problems, const char *id,
                                   struct message *error);
/* Returns the ids with commas between them, for g_free. */
char *problem_join_ids(struct problem_list problems);
/* The problem may be NULL. */
bool problem_has_hidden_cases(const struct problem *problem);
void problem_drop_hidden_cases(struct problem *problem);

/* It borrows from the problem. */
struct problem_summary problem_summarize(const struct problem *problem);
/* Its starter has the marker file too. */
struct problem_details *problem_show(const struct problem *problem);

#endif
