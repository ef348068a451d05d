#include "server/access/throttle.h"

#include <glib.h>

#include "tests/unit/unit.h"

typedef struct throttle Throttle;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Throttle, throttle_free)

/* Returns how many of the guesses were let through. */
static int guess(struct throttle *throttle, struct attempt attempt, int count, int64_t now_s)
{
    int admitted = 0;
    for (int i = 0; i < count; i++)
        admitted += throttle_admit(throttle, &attempt, now_s) == 0;
    return admitted;
}

UNIT_TEST(one_place_gets_ten_guesses_and_then_one_a_minute)
{
    g_autoptr(Throttle) throttle = throttle_new();
    struct attempt attempt = {"li", "a", false};
    assert_int_equal(guess(throttle, attempt, 99, 0), 10);
    assert_int_equal(throttle_admit(throttle, &(struct attempt){"LI", "a", false}, 15), 45);
    int admitted = 0;
    for (int64_t now_s = 16; now_s <= 3600; now_s++)
        admitted += guess(throttle, attempt, 2, now_s);
    assert_int_equal(admitted, 60);
}

UNIT_TEST(many_addresses_share_one_allowance_that_spares_a_familiar_place)
{
    g_autoptr(Throttle) throttle = throttle_new();
    int admitted = 0;
    for (int i = 0; i < 200; i++) {
        g_autofree char *address = g_strdup_printf("%d", i);
        admitted += guess(throttle, (struct attempt){"li", address, false}, 5, 0);
    }
    assert_int_equal(admitted, THROTTLE_ACCOUNT_ATTEMPTS);
    assert_int_equal(guess(throttle, (struct attempt){"li", "home", true}, 99, 0), 10);
}

UNIT_TEST(one_address_cannot_try_every_name)
{
    g_autoptr(Throttle) throttle = throttle_new();
    int admitted = 0;
    for (int i = 0; i < 5000; i++) {
        g_autofree char *name = g_strdup_printf("%d", i);
        admitted += guess(throttle, (struct attempt){name, "a", false}, 1, 0);
    }
    assert_int_equal(admitted, THROTTLE_ADDRESS_ATTEMPTS);
    assert_int_equal(guess(throttle, (struct attempt){"li", "a", true}, 1, 0), 1);
}

UNIT_TEST(a_classroom_that_mistypes_never_blocks_itself)
{
    g_autoptr(Throttle) throttle = throttle_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        g_autofree char *name = g_strdup_printf("%d", i);
        struct attempt attempt = {name, "classroom", false};
        int tries = g_rand_int_range(random, 1, THROTTLE_PLACE_ATTEMPTS + 1);
        assert_int_equal(guess(throttle, attempt, tries, 0), tries);
        throttle_forgive(throttle, &attempt, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_place_gets_ten_guesses_and_then_one_a_minute),
        cmocka_unit_test(many_addresses_share_one_allowance_that_spares_a_familiar_place),
        cmocka_unit_test(one_address_cannot_try_every_name),
        cmocka_unit_test(a_classroom_that_mistypes_never_blocks_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
