#include <string.h>

#include "tests/unit/unit.h"
#include "worker/backend/npu/error_codes.h"
#include "worker/backend/npu/smi.h"

static char *read_listing(const char *layout)
{
    g_autofree char *path = g_strdup_printf("tests/npu/listings/%s.txt", layout);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* Each chip is "NUMBER SOC HEALTH;", with a ~ before a logical number. */
static void expect_chips(const char *layout, const char *expected)
{
    g_autofree char *listing = read_listing(layout);
    g_autoptr(GArray) chips = smi_parse(listing);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < chips->len; i++) {
        const struct smi_chip *chip = &g_array_index(chips, struct smi_chip, i);
        g_string_append_printf(found, "%s%d %s %s;", chip->is_logical ? "~" : "", chip->number,
                               smi_identify("/nonexistent", chip)->name,
                               smi_is_healthy(chip) ? "well" : "sick");
    }
    assert_string_equal(found->str, expected);
}

UNIT_TEST(reads_each_layout_and_no_process_as_a_chip)
{
    expect_chips("910b", "2 Ascend910B3 well;5 Ascend910B4-1 well;7 Ascend910B3 sick;");
    expect_chips("910", "6 Ascend910_9391 well;7 Ascend910_9391 well;");
    expect_chips("310p", "~0 Ascend310P3 well;~1 Ascend310P3 well;");
    expect_chips("310b", "~0 Ascend310B4 well;");
}

UNIT_TEST(a_bare_910b_is_of_the_first_generation)
{
    assert_string_equal(smi_identify("/", &(struct smi_chip){.name = "910B"})->name, "Ascend910A");
    assert_null(smi_identify("/", &(struct smi_chip){.name = "310"}));
}

UNIT_TEST(a_listing_that_is_cut_anywhere_gives_only_its_first_chips)
{
    g_autofree char *listing = read_listing("910");
    for (size_t length = strlen(listing); length > 0; length--) {
        listing[length] = '\0';
        g_autoptr(GArray) chips = smi_parse(listing);
        for (guint i = 0; i < chips->len; i++)
            assert_int_equal(g_array_index(chips, struct smi_chip, i).number, 6 + i);
    }
}

UNIT_TEST(words_only_numbers_that_are_reported_as_errors)
{
    struct message words;
    assert_true(error_codes_explain("ret = 123456\nSynchronize failed. ERROR: 507014", &words));
    assert_non_null(strstr(words.en, "507014: An AI core timed out"));
    assert_non_null(strstr(words.zh, "超时"));
    assert_false(error_codes_explain("[ERROR] RUNTIME(507015,main): y[3] = 107001", &words));
    assert_false(error_codes_explain("error code 5070150", &words));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_layout_and_no_process_as_a_chip),
        cmocka_unit_test(a_bare_910b_is_of_the_first_generation),
        cmocka_unit_test(a_listing_that_is_cut_anywhere_gives_only_its_first_chips),
        cmocka_unit_test(words_only_numbers_that_are_reported_as_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
