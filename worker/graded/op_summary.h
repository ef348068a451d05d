/* Reads msprof's op_summary CSV, whose columns differ between toolkits and chips, by name. */
#ifndef WORKER_GRADED_OP_SUMMARY_H
#define WORKER_GRADED_OP_SUMMARY_H

#include "common/json.h"

/*
 * Returns an array with an object for each task, keyed by the columns' names. A cell is a number
 * if it holds one that is finite and not negative, and otherwise a string.
 */
cJSON *op_summary_parse(GBytes *text);

#endif
