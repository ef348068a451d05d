/* Reads server-sent events from bytes that arrive in pieces of any size. */
#ifndef CLIENT_POOL_EVENT_STREAM_H
#define CLIENT_POOL_EVENT_STREAM_H

#include <glib.h>

typedef struct event_stream EventStream;
/* `id` is the latest that the stream has given, or "". */
typedef void event_handler(const char *type, const char *id, const char *data, void *context);

struct event_stream *event_stream_new(event_handler *on_event, void *context);
void event_stream_free(struct event_stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EventStream, event_stream_free)

void event_stream_feed(struct event_stream *stream, const char *bytes, size_t length);

#endif
