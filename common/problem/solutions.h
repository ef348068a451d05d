/*
 * The projects that prove a problem: solution/, and each wrong/NAME/, whose files replace the
 * solution's. They travel among the folder's texts to a check, and are in no problem's document.
 */
#ifndef COMMON_PROBLEM_SOLUTIONS_H
#define COMMON_PROBLEM_SOLUTIONS_H

#include "common/json.h"

/* Adds their texts to those of problem_read_files. Data and build products are left out. */
int problem_solutions_read(const char *folder, cJSON *files, struct message *error);
/* Refuses texts that a check cannot use. The folder only gives names. */
int problem_solutions_check(const char *folder, const cJSON *files, struct message *error);
/* Returns each "wrong/NAME", in order. */
GPtrArray *problem_solutions_list_wrong(const cJSON *files);

#endif
