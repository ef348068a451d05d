/* The rows of tables that show more than one record of the API has. */
#ifndef CLIENT_EXAMS_ROWS_H
#define CLIENT_EXAMS_ROWS_H

#include "common/protocol/exams/change.h"

#define DECLARATIONS "client/exams/rows.def"
#include "common/record/declare.h"

#endif
