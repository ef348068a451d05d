/* Makes a checked problem of its folder's texts. See docs/reference/problem-format.md. */
#ifndef COMMON_PROBLEM_PARSE_H
#define COMMON_PROBLEM_PARSE_H

#include "common/protocol/problem.h"

enum {
    PROBLEM_MAX_FILE_KIB = 1024,
    PROBLEM_MAX_STARTER_FILES = 200,
};

/* Returns the folder's name, for g_free, if that can be a problem's id. */
char *problem_id_of(const char *folder, struct message *error);
/* `files` has the texts by their paths. The folder only gives names, and need not exist. */
struct problem *problem_parse(const char *folder, const cJSON *files, struct message *error);
/* Refuses a problem that would be its operator's second default. It may replace its namesake. */
int problem_check_one_default(struct problem_list problems, const struct problem *added,
                              struct message *error);

#endif
