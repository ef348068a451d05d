#include "server/http/page.h"

#include "common/record/check.h"
#include "server/http/respond.h"

enum {
    DEFAULT_PAGE_SIZE = 50,
    LARGEST_PAGE_SIZE = 1000,
};

int64_t page_read_id(struct request *request, const struct page_query *page, struct message *error)
{
    const struct number_range ids = {1, 1e15, true};
    double id = ids.most;
    if (page->cursor && number_parse("cursor", page->cursor, ids, &id, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return (int64_t)id;
}

int page_send(struct request *request, const struct record_type *type, struct record_list list,
              const struct page_query *page, size_t cursor_offset)
{
    g_autofree char *next = NULL;
    if (page && list.count > (size_t)page->limit) {
        list.count = page->limit;
        next = field_to_text(record_field_at(type, cursor_offset), list.items[list.count - 1]);
    }
    g_autoptr(cJSON) items = record_list_to_json(type, list);
    return respond_items(request, items, next);
}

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
