/* Chooses members of a record for a table or a spreadsheet. */
#ifndef COMMON_RECORD_COLUMN_H
#define COMMON_RECORD_COLUMN_H

#include "common/record/record.h"

/* A list of columns ends in an empty one. */
struct record_column {
    size_t offset;
    struct phrase heading;
};

// clang-format off
#define COLUMN(name, member, english, chinese) {offsetof(struct name, member), {english, chinese}}
// clang-format on

#endif
