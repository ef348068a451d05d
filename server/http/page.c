#include "server/http/page.h"

#include "common/number.h"
#include "common/record/check.h"
#include "server/http/respond.h"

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
    g_autoptr(cJSON) answer = cJSON_CreateObject();
    json_set(answer, "items", record_list_to_json(type, list));
    json_set_text(answer, "next", next);
    return respond_json(request, MHD_HTTP_OK, answer);
}
