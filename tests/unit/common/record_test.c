#include <math.h>

#include "common/record/check.h"
#include "tests/unit/unit.h"

#define DECLARATIONS "tests/unit/common/record_test.def"
#include "common/record/declare.h"

/* Single quotes stand for double ones. */
static cJSON *parse(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return cJSON_Parse(json);
}

static void assert_written(const struct tree *tree, const char *expected)
{
    g_autofree char *text = g_strdelimit(record_print(tree_type(), tree), "\"", '\'');
    assert_string_equal(text, expected);
}

UNIT_TEST(what_is_empty_is_written_as_its_presence_says)
{
    cleanup_record(tree) tree = tree_from_json(NULL);
    tree->secret = 7;
    assert_written(tree, "{'name':'','size':3,'shade':null,'height':null}");
    tree->height = some_number(0);
    tree->alive = some_flag(false);
    tree->planted_ms = 1000000000001;
    LIST_ADD(tree->rings, -INFINITY);
    assert_written(tree, "{'name':'','size':3,'shade':null,'height':0,'alive':false,"
                         "'planted_at':'2001-09-09T01:46:40.001Z','rings':['-inf']}");
}

UNIT_TEST(reading_takes_what_fits)
{
    g_autoptr(cJSON) json = parse("{'name':' a ','size':1.5,'shade':'new','tags':['x',1,'y'],"
                                  "'top':[],'branches':{'k':{}},'secret':7,'more':1,'alive':null}");
    cleanup_record(tree) tree = tree_from_json(json);
    assert_int_equal(tree->secret, 0);
    assert_written(
        tree, "{'name':'a','size':3,'shade':null,'height':null,'alive':null,'tags':['x','y']}");
}

UNIT_TEST(a_check_names_the_fault_and_its_place)
{
    static const char *const FAULTS[][2] = {
        {"[]", "this must be an object"},
        {"{}", "\"name\" is missing."},
        {"{'name':1}", "\"name\" must be text in quotes."},
        {"{'name':'a\\tb'}", "all printable"},
        {"{'name':'a','top':{'name':'b','name':'c'}}", "top: \"name\" is given twice."},
        {"{'name':'a','secret':1}", "\"secret\" is unknown."},
        {"{'name':'a','size':10}", "size must be a whole number from 1 to 9"},
        {"{'name':'a','shade':'red'}", "is not one of: light, dark."},
        {"{'name':'a','alive':1}", "\"alive\" must be true or false."},
        {"{'name':'a','planted_at':'2030-01-01T00:00:00'}", "a time with its zone"},
        {"{'name':'a','branches':[{'name':'b'},{}]}", "branches[1]: \"name\" is missing."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        g_autoptr(cJSON) json = parse(FAULTS[i][0]);
        struct message error;
        assert_int_equal(record_check(tree_type(), json, &error), -1);
        if (!strstr(error.en, FAULTS[i][1]))
            fail_msg("%s gave: %s", FAULTS[i][0], error.en);
    }
}

static struct tree *random_tree(GRand *random, int depth)
{
    struct tree *tree = tree_new();
    text_set(&tree->own.name, g_rand_boolean(random) ? "松" : "");
    tree->own.size = g_rand_int_range(random, 1, 10);
    tree->shade = g_rand_int_range(random, 0, SHADE_COUNT);
    tree->height = (struct maybe_number){.is_set = g_rand_boolean(random)};
    tree->planted_ms = (int64_t)g_rand_int(random) * g_rand_int_range(random, 0, 999);
    if (g_rand_boolean(random))
        phrase_set(&tree->title, "\"pine\"", "松树");
    tree->extra = g_rand_boolean(random) ? parse("{'k':[1]}") : NULL;
    for (int i = g_rand_int_range(random, 0, 10); i > 0; i--) {
        text_list_add(&tree->tags, "tag");
        LIST_ADD(tree->rings, i % 3 ? i / 4.0 : NAN);
        if (depth > 0)
            LIST_ADD(tree->branches, random_tree(random, depth - 1));
    }
    return tree;
}

UNIT_TEST(any_record_survives_json_and_copying)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 200; i++) {
        cleanup_record(tree) tree = random_tree(random, 2);
        g_autoptr(cJSON) json = tree_to_json(tree);
        struct message error;
        cleanup_record(tree) read = record_from_checked_json(tree_type(), json, &error);
        cleanup_record(tree) copy = tree_copy(read);
        assert_true(record_equal(tree_type(), tree, copy));
        LIST_ADD(copy->branches, tree_new());
        assert_false(record_equal(tree_type(), tree, copy));
        tree_list_remove(&copy->branches, copy->branches.count - 1);
        assert_true(record_equal(tree_type(), tree, copy));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_empty_is_written_as_its_presence_says),
        cmocka_unit_test(reading_takes_what_fits),
        cmocka_unit_test(a_check_names_the_fault_and_its_place),
        cmocka_unit_test(any_record_survives_json_and_copying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
