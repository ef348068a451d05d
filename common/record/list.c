#include "common/record/list.h"

#include <glib.h>

/* The capacity is the next power of two, so it needs no member of its own. */
void *list_make_room(void *items, size_t count, size_t item_size)
{
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? g_realloc_n(items, MAX(2 * count, 1), item_size) : items;
}

void text_list_add(struct text_list *list, const char *text)
{
    LIST_ADD(*list, g_strdup(text));
}

bool text_list_has(struct text_list list, const char *text)
{
    FOR_EACH (item, list)
        if (g_strcmp0(item, text) == 0)
            return true;
    return false;
}

char *text_list_join(struct text_list list)
{
    GString *joined = g_string_new(NULL);
    FOR_EACH (item, list)
        g_string_append_printf(joined, "%s%s", joined->len ? ", " : "", item);
    return g_string_free(joined, FALSE);
}

void text_list_clear(struct text_list *list)
{
    FOR_EACH (item, *list)
        g_free((char *)item);
    g_free(list->items);
    *list = (struct text_list){0};
}

void integer_list_clear(struct integer_list *list)
{
    g_free(list->items);
    *list = (struct integer_list){0};
}
