/* Long lists, sent a page at a time. */
#ifndef SERVER_HTTP_PAGE_H
#define SERVER_HTTP_PAGE_H

#include "common/protocol/query.h"
#include "server/http/request.h"

/* One more than the page holds, to tell whether another follows. */
static inline int page_rows(const struct page_query *page)
{
    return (int)page->limit + 1;
}

/* For a list by falling id. Returns the id that the page starts below. */
int64_t page_read_id(struct request *request, const struct page_query *page, struct message *error);

/* Sends a whole list of records. */
#define respond_list(request, name, list)                                                          \
    page_send(request, name##_type(), ANY_LIST((const struct name##_list[]){list}[0]), NULL, 0)
/* Sends a page of page_rows records. The next cursor is `member` of the last that is sent. */
#define respond_page(request, name, list, page, member)                                            \
    page_send(request, name##_type(), ANY_LIST((const struct name##_list[]){list}[0]), page,       \
              offsetof(struct name, member))
int page_send(struct request *request, const struct record_type *type, struct record_list list,
              const struct page_query *page, size_t cursor_offset);

#endif
