#include "server/api/events.h"

#include <string.h>
#include <unistd.h>

#include "server/access/authorize.h"
#include "server/http/respond.h"
#include "server/http/spool.h"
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
    /* The events that are being sent are in one of these. */
    char *text;
    int spool_fd;
    size_t length, sent;
    bool ended;
};

/* With a full disk, even large events are sent from memory. */
static int hold_events(struct stream *stream, const GString *events)
{
    struct message error;
    struct request *request = stream->request;
    stream->length = events->len;
    stream->spool_fd = events->len > SPOOL_THRESHOLD_BYTES
                           ? spool_provide(request, events->str, events->len, &error)
                           : -1;
    if (stream->spool_fd < 0)
        stream->text = g_memdup2(events->str, events->len);
    return request->refusal_status ? -1 : 0;
}

/* Leaves the stream empty if it has ended, or now sleeps. */
static int fetch_events(struct stream *stream)
{
    struct request *request = stream->request;
    g_clear_pointer(&stream->text, g_free);
    spool_release(request);
    stream->length = stream->sent = 0;
    struct message error;
    stream->ended = stream->ended || authorize_again(request, &error) < 0;
    if (stream->ended)
        return 0;
    g_autoptr(GString) events = g_string_new(NULL);
    int status = stream->source.produce(request, stream->source.state, events, &error);
    if (status < 0) {
        SERVER_LOG("%s", error.en);
        return -1;
    }
    stream->ended = status > 0;
    if (events->len == 0 && !stream->ended) {
        double rest_s = KEEP_ALIVE_S + g_random_double_range(-1, 1) * KEEP_ALIVE_SPREAD_S;
        if (wait_for_topic(request, stream->source.topic, rest_s))
            return 0;
        g_string_append(events, ": keep-alive\n\n");
    }
    wait_restart_clock(request);
    return hold_events(stream, events);
}

static ssize_t read_stream(void *context, uint64_t position G_GNUC_UNUSED, char *buffer,
                           size_t capacity)
{
    struct stream *stream = context;
    if (stream->sent == stream->length && fetch_events(stream) < 0)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    if (stream->length == 0)
        return stream->ended ? MHD_CONTENT_READER_END_OF_STREAM : 0;
    size_t length = MIN(capacity, stream->length - stream->sent);
    if (stream->text)
        memcpy(buffer, stream->text + stream->sent, length);
    else if (pread(stream->spool_fd, buffer, length, (off_t)stream->sent) != (ssize_t)length)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    stream->sent += length;
    return (ssize_t)length;
}

static void free_stream(void *context)
{
    struct stream *stream = context;
    stream->source.free_state(stream->source.state);
    g_free(stream->text);
    g_free(stream);
}

int events_respond(struct request *request, struct event_source source)
{
    struct stream *stream = g_new(struct stream, 1);
    *stream = (struct stream){.request = request, .source = source};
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
