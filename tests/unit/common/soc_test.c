#include "common/protocol/soc.h"
#include "tests/unit/unit.h"

UNIT_TEST(spellings_find_their_chip)
{
    static const char *const CASES[][2] = {
        {"Ascend910B1", "Ascend910B1"},     {"ascend910b", "Ascend910B1"},
        {"910b4", "Ascend910B4"},           {"ASCEND910B4-1", "Ascend910B4-1"},
        {"ascend910", "Ascend910A"},        {"Ascend910ProB", "Ascend910A"},
        {"ascend910_93", "Ascend910_9391"}, {"ai_core-Ascend310B4", "Ascend310B4"},
        {"Ascend 310P3", "Ascend310P3"},    {"dav-3510", "Ascend950"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_string_equal(soc_find(CASES[i][0])->name, CASES[i][1]);
    assert_null(soc_find("ascend911"));
    assert_null(soc_find(""));
}

UNIT_TEST(a_family_matches_each_of_its_chips_and_a_chip_only_itself)
{
    assert_true(soc_matches(soc_find("910B3"), "ascend910b"));
    assert_false(soc_matches(soc_find("910B3"), "Ascend910B1"));
    assert_false(soc_matches(soc_find("910B3"), "ascend910"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_find_their_chip),
        cmocka_unit_test(a_family_matches_each_of_its_chips_and_a_chip_only_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
