/* Reads problems from the disk. A folder's name is the problem's id. */
#ifndef COMMON_PROBLEM_FOLDER_H
#define COMMON_PROBLEM_FOLDER_H

#include "common/problem/parse.h"

/* Returns the texts that make the problem, by their paths in the folder. */
cJSON *problem_read_files(const char *folder, struct message *error);
/* An error names the file and the cause. */
struct problem *problem_load(const char *folder, struct message *error);
/* Adds the problem of each subfolder to the list, in the order of the ids. */
int problem_load_all(const char *folder, struct problem_list *problems, struct message *error);

#endif
