#include <string.h>

#include "common/json.h"
#include "tests/unit/unit.h"

static cJSON *parse(const char *text, struct message *error)
{
    return json_parse(text, strlen(text), "a.json", error);
}

UNIT_TEST(a_file_saved_on_windows_reads_the_same)
{
    struct message error;
    g_autoptr(cJSON) value = parse("\xef\xbb\xbf{\r\n\"n\": 3}\r\n", &error);
    assert_int_equal(json_integer(value, "n", 0), 3);
    assert_int_equal(json_integer(value, "N", -1), -1);
}

UNIT_TEST(errors_name_their_line)
{
    struct message error;
    assert_null(parse("{\n\"n\": 3\n\"m\": 4}", &error));
    assert_string_equal(error.en, "a.json, line 3: this is not valid JSON.");
    assert_null(parse("{}\n{}", &error));
    assert_string_equal(error.zh, "a.json 第 2 行：JSON 格式有误。");
    assert_null(parse("{\n\"\xd6\xd0\": 1}", &error));
    assert_non_null(strstr(error.en, "line 2: the text is not UTF-8"));
}

UNIT_TEST(any_bytes_become_valid_text)
{
    g_autoptr(cJSON) object = cJSON_CreateObject();
    json_set_text(object, "log", "old");
    json_set_text(object, "log", "a\xff");
    g_autofree char *printed = json_print(object);
    assert_string_equal(printed, "{\"log\":\"a\xef\xbf\xbd\"}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_saved_on_windows_reads_the_same),
        cmocka_unit_test(errors_name_their_line),
        cmocka_unit_test(any_bytes_become_valid_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
