#include "server/http/events.h"

#include <string.h>

#include "server/access/authorize.h"
#include "server/http/respond.h"
#include "server/http/wait.h"

enum {
    /* Only a write reveals that the client has left. It also keeps proxies from hanging up. */
    KEEP_ALIVE_S = 15,
    /* Streams that began together, as after a restart, would otherwise stall the loop together. */
    KEEP_ALIVE_SPREAD_S = 3,
    BLOCK_BYTES = 4096,
};

struct stream {
    struct request *request;
    struct event_source source;
    GString *unsent;
    bool ended;
};

static ssize_t read_stream(void *context, uint64_t position G_GNUC_UNUSED, char *buffer,
                           size_t capacity)
{
    struct stream *stream = context;
    GString *unsent = stream->unsent;
    if (unsent->len == 0 && !stream->ended) {
        struct message error;
        if (authorize_again(stream->request, &error) < 0)
            return MHD_CONTENT_READER_END_OF_STREAM;
        int status = stream->source.produce(stream->request, stream->source.state, unsent, &error);
        if (status < 0) {
            SERVER_LOG("%s", error.en);
            return MHD_CONTENT_READER_END_WITH_ERROR;
        }
        stream->ended = status > 0;
    }
    if (unsent->len == 0) {
        if (stream->ended)
            return MHD_CONTENT_READER_END_OF_STREAM;
        double rest_s = KEEP_ALIVE_S + g_random_double_range(-1, 1) * KEEP_ALIVE_SPREAD_S;
        if (wait_for_topic(stream->request, stream->source.topic, rest_s))
            return 0;
        g_string_append(unsent, ": keep-alive\n\n");
    }
    wait_restart_clock(stream->request);
    size_t length = MIN(capacity, unsent->len);
    memcpy(buffer, unsent->str, length);
    g_string_erase(unsent, 0, (gssize)length);
    return (ssize_t)length;
}

static void free_stream(void *context)
{
    struct stream *stream = context;
    stream->source.free_state(stream->source.state);
    g_string_free(stream->unsent, TRUE);
    g_free(stream);
}

int events_respond(struct request *request, struct event_source source)
{
    struct stream *stream = g_new(struct stream, 1);
    *stream = (struct stream){request, source, g_string_new(NULL), false};
    respond_add_header(request, "X-Accel-Buffering", "no");
    return respond_with(request, MHD_HTTP_OK, "text/event-stream",
                        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES,
                                                          read_stream, stream, free_stream));
}

void events_append(GString *events, const char *name, int64_t id, const cJSON *data)
{
    /* Compact JSON has no line break, so it cannot end the event. */
    g_autofree char *text = json_print(data);
    g_string_append_printf(events, "event: %s\n", name);
    if (id >= 0)
        g_string_append_printf(events, "id: %" G_GINT64_FORMAT "\n", id);
    g_string_append_printf(events, "data: %s\n\n", text);
}
