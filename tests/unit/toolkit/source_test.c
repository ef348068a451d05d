#include <glib.h>

#include "kernels/toolkit/source/names.h"
#include "tests/unit/unit.h"

UNIT_TEST(operator_names_become_file_names)
{
    const char *const cases[][2] = {
        {"SinhCustom", "sinh_custom"},
        {"AddRMSNorm", "add_rms_norm"},
        {"GridSampler2DGrad", "grid_sampler2_d_grad"},
        {"My_Op", "my_op"},
        {"NLL", "nll"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = name_to_snake_case(cases[i][0]);
        assert_string_equal(name, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operator_names_become_file_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
