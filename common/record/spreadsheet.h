/* Writes CSV that Excel opens with its texts intact, and in which no text becomes a formula. */
#ifndef COMMON_RECORD_SPREADSHEET_H
#define COMMON_RECORD_SPREADSHEET_H

#include "common/record/column.h"

/* Starts the file with the mark by which Excel knows UTF-8. */
GString *spreadsheet_new(void);
/* These add the row's next cell. NULL and null are empty. */
void spreadsheet_add_text(GString *sheet, const char *text);
void spreadsheet_add(GString *sheet, const cJSON *value);
void spreadsheet_add_record(GString *sheet, const struct record_type *type, const void *record,
                            const struct record_column *columns);
void spreadsheet_end_row(GString *sheet);

#endif
