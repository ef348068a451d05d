#include "client/pool/event_stream.h"

#include <string.h>

#include "tests/unit/unit.h"

static void record(const char *type, const char *id, const char *data, void *events)
{
    g_string_append_printf(events, "<%s|%s|%s>", type, id, data);
}

UNIT_TEST(events_are_the_same_wherever_the_stream_is_split)
{
    static const char STREAM[] = ": heartbeat\n\n"
                                 "event: log\nid: 12\ndata: \"中文: a\"\n\n"
                                 "retry: 5\r\nevent:job\r\ndata:one\r\ndata\r\ndata:  three\r\n\r\n"
                                 "event: empty\n\n"
                                 "data: untyped\n\n"
                                 "event: log\nid: 99\ndata: cut short\n";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) events = g_string_new(NULL);
        g_autoptr(EventStream) stream = event_stream_new(record, events);
        for (const char *rest = STREAM; *rest;) {
            size_t length = strnlen(rest, g_rand_int_range(random, 0, round + 2));
            event_stream_feed(stream, rest, length);
            rest += length;
        }
        assert_string_equal(events->str, "<log|12|\"中文: a\"><job|12|one\n\n three><|12|untyped>");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_are_the_same_wherever_the_stream_is_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
