#include "server/http/lane.h"

#include <glib.h>

#include "tests/unit/unit.h"

static GString *order;

static void note(void *name)
{
    g_string_append(order, name);
}

static void ignore(void *name G_GNUC_UNUSED) {}

static void add(struct lane *lane, const char *name)
{
    lane_add(lane, (struct lane_task){name[0], note, ignore, (void *)name});
}

UNIT_TEST(owners_take_turns)
{
    g_autoptr(GString) done = order = g_string_new(NULL);
    struct lane *lane = lane_new(uv_default_loop(), 1);
    const char *names[] = {"a1", "a2", "a3", "b1", "b2", "c1"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add(lane, names[i]);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    assert_string_equal(done->str, "a1b1c1a2b2a3");
    lane_free(lane);
}

UNIT_TEST(draining_starts_nothing_and_an_owner_has_one_thread)
{
    g_autoptr(GString) done = order = g_string_new(NULL);
    struct lane *lane = lane_new(uv_default_loop(), 2);
    add(lane, "a1");
    add(lane, "a2");
    lane_drain(lane);
    assert_string_equal(done->str, "a1");
    assert_int_equal(lane_count_tasks(lane), 0);
    lane_free(lane);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(owners_take_turns),
        cmocka_unit_test(draining_starts_nothing_and_an_owner_has_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
