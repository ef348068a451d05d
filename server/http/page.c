#include "server/http/page.h"

#include "server/http/respond.h"

enum {
    DEFAULT_PAGE_SIZE = 50,
    LARGEST_PAGE_SIZE = 1000,
};

int page_fetch_count(struct request *request, struct message *error)
{
    double limit = DEFAULT_PAGE_SIZE;
    if (request_number(request, "limit", (struct number_range){1, LARGEST_PAGE_SIZE, true}, &limit,
                       error) < 0)
        return -1;
    return (int)limit + 1;
}

int page_respond(struct request *request, cJSON *items, int fetch_count, const char *cursor_key)
{
    g_autoptr(cJSON) following = cJSON_DetachItemFromArray(items, fetch_count - 1);
    if (!following)
        return respond_items(request, items, NULL);
    const cJSON *cursor = json_member(cJSON_GetArrayItem(items, fetch_count - 2), cursor_key);
    g_autofree char *next = g_strdup(cJSON_GetStringValue(cursor)) ?: json_print(cursor);
    return respond_items(request, items, next);
}
