/* Prints records as a table. */
#ifndef CLIENT_TERMINAL_COLUMNS_H
#define CLIENT_TERMINAL_COLUMNS_H

#include "common/record/column.h"

#define columns_print(name, list, columns)                                                         \
    columns_print_any(name##_type(), ANY_LIST((const struct name##_list[]){list}[0]), columns)
#define columns_print_one(name, record, columns)                                                   \
    columns_print_any(name##_type(),                                                               \
                      (struct record_list){(void *[]){(void *)(const struct name *){record}}, 1},  \
                      columns)
/* A time is shown as the local clock has it, and what is empty or false as a dash. */
void columns_print_any(const struct record_type *type, struct record_list records,
                       const struct record_column *columns);

#endif
