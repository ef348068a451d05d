/*
 * Reads a problem's folder into one checked document. docs/problems.md describes the folder.
 *
 * The document has id, title, title_zh, default, operator (see common/operator.h), precision,
 * divisor_offset, forbidden_calls, cases, reference, statement, statement_zh and starter, which
 * maps paths to texts. A case has every default filled in, and its lists follow the operator's
 * order:
 *
 *   {name, hidden, weight, max_us: {estimated, measured},
 *    inputs: [{name, dtype, shape, tiling, writable, values or range or parts, axis, evenly}],
 *    outputs: [{name, dtype, shape}],
 *    attributes: [{name, type, value}]}
 *
 * The reference and the hidden cases are not for learners. No solution is ever part of it.
 */
#ifndef COMMON_PROBLEM_H
#define COMMON_PROBLEM_H

#include "common/json.h"

/* The file at a starter's top that names its problem: {"problem": ID}. */
#define PROBLEM_MARKER_FILE "npupool.json"

enum {
    PROBLEM_MAX_FILE_KIB = 1024,
    PROBLEM_MAX_STARTER_FILES = 200,
};

/* Returns the folder's name, for g_free, if that can be a problem's id. */
char *problem_id_of(const char *folder, struct message *error);
/* Returns the texts that make the document, by their paths in the folder. */
cJSON *problem_read_files(const char *folder, struct message *error);
/* Makes the document of such texts. The folder only gives names, and need not exist. */
cJSON *problem_parse(const char *folder, const cJSON *files, struct message *error);
/* Refuses a problem that would be its operator's second default. It may replace its namesake. */
int problem_check_one_default(const cJSON *problems, const cJSON *added, struct message *error);

/* The folder's name is the problem's id. An error names the file and the cause. */
cJSON *problem_load(const char *folder, struct message *error);
/* Loads each subfolder, and returns an array in the order of the ids. */
cJSON *problem_load_all(const char *folder, struct message *error);

#endif
