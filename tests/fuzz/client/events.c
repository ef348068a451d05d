/* A stream of events gives the same whole and byte by byte. */
#include "client/pool/event_stream.h"
#include "tests/fuzz/fuzz.h"

static void note(const char *type, const char *id, const char *data, void *events)
{
    g_string_append_printf(events, "%s\n%s\n%s\n", type, id, data);
}

void fuzz(const char *text, size_t length)
{
    g_autoptr(GString) whole = g_string_new(NULL), pieces = g_string_new(NULL);
    g_autoptr(EventStream) one = event_stream_new(note, whole),
                           other = event_stream_new(note, pieces);
    event_stream_feed(one, text, length);
    for (size_t i = 0; i < length; i++)
        event_stream_feed(other, text + i, 1);
    g_assert(g_string_equal(whole, pieces));
}
