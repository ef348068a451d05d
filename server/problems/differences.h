/* Tells a person how two documents of one problem differ. */
#ifndef SERVER_PROBLEMS_DIFFERENCES_H
#define SERVER_PROBLEMS_DIFFERENCES_H

#include "common/protocol/authoring.h"

struct problem_difference_list differences_list(const struct problem *before,
                                                const struct problem *after);

#endif
