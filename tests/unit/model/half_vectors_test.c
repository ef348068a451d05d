#include <glib.h>
#include <math.h>

#include "common/float16.h"
#include "kernels/model/execute/half_vectors.h"
#include "tests/unit/unit.h"

enum {
    COUNT = 1 << 16,
};

static uint16_t halves[COUNT];
static float floats[COUNT];

UNIT_TEST(every_half_widens_as_the_scalar_code_does)
{
    for (size_t i = 0; i < COUNT; i++)
        halves[i] = i;
    half_vectors_widen(floats, halves, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        float expected = float16_to_float(i);
        assert_true(isnan(expected) ? isnan(floats[i])
                                    : float_to_bits(floats[i]) == float_to_bits(expected));
    }
}

UNIT_TEST(floats_at_and_around_every_tie_narrow_as_the_scalar_code_does)
{
    for (int nudge = -1; nudge <= 1; nudge++) {
        for (size_t i = 0; i < COUNT; i++) {
            float tie = (float16_to_float(i) + float16_to_float(i + 1)) / 2;
            floats[i] = float_from_bits(float_to_bits(tie) + nudge);
        }
        half_vectors_narrow(halves, floats, COUNT);
        for (size_t i = 0; i < COUNT; i++)
            assert_int_equal(halves[i], float16_from_float(floats[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_half_widens_as_the_scalar_code_does),
        cmocka_unit_test(floats_at_and_around_every_tie_narrow_as_the_scalar_code_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
