#include "worker/graded/op_summary.h"

#include <string.h>

#include "tests/unit/unit.h"

static void expect_tasks(const char *csv, const char *expected)
{
    g_autoptr(GBytes) text = g_bytes_new(csv, strlen(csv));
    g_autoptr(cJSON) tasks = op_summary_parse(text);
    g_autofree char *actual = json_print(tasks);
    assert_string_equal(actual, expected);
}

UNIT_TEST(reads_what_a_card_writes)
{
    expect_tasks("Shapes,Start,Duration\r\n\"\"\"8,2048;8\"\"\",17.5\t,6.25\r\n\r\nN/A,1,2",
                 "[{\"Shapes\":\"\\\"8,2048;8\\\"\",\"Start\":17.5,\"Duration\":6.25},"
                 "{\"Shapes\":\"N/A\",\"Start\":1,\"Duration\":2}]");
}

UNIT_TEST(keeps_impossible_times_as_text)
{
    expect_tasks("a,b,c,d\n-1,inf,3us,\n",
                 "[{\"a\":\"-1\",\"b\":\"inf\",\"c\":\"3us\",\"d\":\"\"}]");
}

UNIT_TEST(takes_ragged_and_empty_tables)
{
    expect_tasks("a,b\n1\n1,2,3\n", "[{\"a\":1},{\"a\":1,\"b\":2}]");
    expect_tasks("a,b\n", "[]");
    expect_tasks("", "[]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_a_card_writes),
        cmocka_unit_test(keeps_impossible_times_as_text),
        cmocka_unit_test(takes_ragged_and_empty_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
