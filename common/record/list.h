/* The lists in records. Each is a struct of `items` and `count`, and starts as zeros. */
#ifndef COMMON_RECORD_LIST_H
#define COMMON_RECORD_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIST_OF(type)                                                                              \
    {                                                                                              \
        __typeof__(type) *items;                                                                   \
        size_t count;                                                                              \
    }

struct text_list LIST_OF(const char *);
struct integer_list LIST_OF(int64_t);
struct number_list LIST_OF(double);
/* A list of any record, for code that also has the record's type. */
struct record_list LIST_OF(void *);

/* Declares `item`. The list must keep its length meanwhile. */
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__((list).items[0]) *item##_at = (list).items, item;                              \
         (size_t)(item##_at - (list).items) < (list).count && ((item) = *item##_at, true);         \
         item##_at++)

/* The list takes ownership of the item. */
#define LIST_ADD(list, item)                                                                       \
    do {                                                                                           \
        __typeof__((list).items[0]) added_ = (item);                                               \
        (list).items = list_make_room((list).items, (list).count, sizeof(__typeof__(added_)));     \
        (list).items[(list).count++] = added_;                                                     \
    } while (0)

#define ANY_LIST(list) ((struct record_list){(void **)(list).items, (list).count})

/* Returns the items, with room for one more. */
void *list_make_room(void *items, size_t count, size_t item_size);

/* Adds a copy. */
void text_list_add(struct text_list *list, const char *text);
bool text_list_has(struct text_list list, const char *text);
/* Returns the texts with commas between them, for g_free. */
char *text_list_join(struct text_list list);
void text_list_clear(struct text_list *list);
void integer_list_clear(struct integer_list *list);

#endif
