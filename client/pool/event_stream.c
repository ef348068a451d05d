#include "client/pool/event_stream.h"

#include <string.h>

struct event_stream {
    event_handler *on_event;
    void *context;
    GString *line, *type, *id, *data;
};

struct event_stream *event_stream_new(event_handler *on_event, void *context)
{
    struct event_stream *stream = g_new(struct event_stream, 1);
    *stream = (struct event_stream){
        .on_event = on_event,
        .context = context,
        .line = g_string_new(NULL),
        .type = g_string_new(NULL),
        .id = g_string_new(NULL),
        .data = g_string_new(NULL),
    };
    return stream;
}

void event_stream_free(struct event_stream *stream)
{
    g_string_free(stream->line, TRUE);
    g_string_free(stream->type, TRUE);
    g_string_free(stream->id, TRUE);
    g_string_free(stream->data, TRUE);
    g_free(stream);
}

static void end_event(struct event_stream *stream)
{
    if (stream->data->len > 0) {
        g_string_truncate(stream->data, stream->data->len - 1);
        stream->on_event(stream->type->str, stream->id->str, stream->data->str, stream->context);
    }
    g_string_truncate(stream->type, 0);
    g_string_truncate(stream->data, 0);
}

static void read_field(struct event_stream *stream, const char *line)
{
    g_auto(GStrv) field = g_strsplit(line, ":", 2);
    const char *value = field[1] ? field[1] + (field[1][0] == ' ') : "";
    if (g_str_equal(field[0], "event"))
        g_string_assign(stream->type, value);
    else if (g_str_equal(field[0], "id"))
        g_string_assign(stream->id, value);
    else if (g_str_equal(field[0], "data"))
        g_string_append_printf(stream->data, "%s\n", value);
}

void event_stream_feed(struct event_stream *stream, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] != '\n') {
            if (bytes[i] != '\r')
                g_string_append_c(stream->line, bytes[i]);
            continue;
        }
        if (stream->line->str[0])
            read_field(stream, stream->line->str);
        else
            end_event(stream);
        g_string_truncate(stream->line, 0);
    }
}
