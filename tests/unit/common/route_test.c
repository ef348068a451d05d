#include "common/protocol/route.h"

#include <string.h>

#include "common/json.h"
#include "tests/unit/unit.h"

static const char PROBLEMS[] = "[{'id': 'sinh-any', 'operator': {'op': 'Sinh'}},"
                               " {'id': 'sinh', 'operator': {'op': 'Sinh'}, 'default': true},"
                               " {'id': 'tanh', 'operator': {'op': 'Tanh'}, 'default': true}]";
static const struct text_list OFFERED = {
    (const char *[]){"Ascend910B3", "Ascend910B1", "Ascend310P3"}, 3};

static cJSON *parse(const char *single_quoted)
{
    g_autofree char *text = g_strdelimit(g_strdup(single_quoted), "'", '"');
    cJSON *value = cJSON_Parse(text);
    assert_non_null(value);
    return value;
}

static cJSON *assign(const char *job_text, const char *found_text, struct message *error)
{
    g_autoptr(cJSON) job = parse(job_text);
    g_autoptr(cJSON) found = parse(found_text);
    g_autoptr(cJSON) documents = parse(PROBLEMS);
    cleanup_list(problem) problems = {0};
    for (const cJSON *document = documents->child; document; document = document->next)
        LIST_ADD(problems, problem_from_json(document));
    cleanup_record(job_request) request = job_request_from_json(job);
    cleanup_record(upload_facts) facts = upload_facts_from_json(found);
    if (facts->socs.count == 0)
        text_list_add(&facts->socs, "ascend910b");
    cleanup_record(assignment) assignment = route_assign(request, facts, problems, OFFERED, error);
    return assignment ? assignment_to_json(assignment) : NULL;
}

UNIT_TEST(picks_the_problem_and_the_chip)
{
    static const struct {
        const char *job, *found, *problem, *soc;
        int note_count;
    } ROWS[] = {
        {"{}", "{'operators': ['Sinh'], 'socs': ['ascend910b']}", "sinh", "Ascend910B3", 0},
        {"{'problem': 'sinh-any', 'soc': '910b1'}",
         "{'operators': ['Sinh'], 'socs': ['ascend310p']}", "sinh-any", "Ascend910B1", 0},
        {"{'problem': null, 'soc': null}",
         "{'operators': ['Other', 'Tanh'], 'socs': ['ascend310b', 'ascend310p', 'ascend910b']}",
         "tanh", "Ascend310P3", 0},
        {"{'problem': 'tanh'}", "{'operators': ['Sinh', 'Tanh'], 'socs': ['ascend310b']}", "tanh",
         "Ascend910B3", 1},
        {"{}", "{'operators': ['Sinh'], 'problem': 'sinh-any'}", "sinh-any", "Ascend910B3", 0},
        {"{'problem': 'sinh'}", "{'operators': ['Sinh'], 'problem': 'gone'}", "sinh", "Ascend910B3",
         0},
        {"{}", "{'operators': ['Tanh'], 'problem': 'sinh-any'}", "tanh", "Ascend910B3", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        struct message error;
        g_autoptr(cJSON) assignment = assign(ROWS[i].job, ROWS[i].found, &error);
        assert_string_equal(json_string(json_member(assignment, "problem"), "id", ""),
                            ROWS[i].problem);
        assert_string_equal(json_string(assignment, "soc", ""), ROWS[i].soc);
        assert_int_equal(cJSON_GetArraySize(json_member(assignment, "notes")), ROWS[i].note_count);
        assert_int_equal(strlen(json_string(assignment, "seed", "")), 64);
    }
}

UNIT_TEST(a_refusal_names_the_way_out)
{
    static const struct {
        const char *job, *found, *named;
    } ROWS[] = {
        {"{'problem': 'tanh'}", "{'operators': ['Sinh']}", "Tanh"},
        {"{'problem': 'cosh'}", "{'operators': ['Sinh']}", "sinh-any, sinh, tanh"},
        {"{}", "{'operators': ['Add', 7]}", "sinh-any, sinh, tanh"},
        {"{}", "{'operators': ['Sinh', 'Tanh']}", "Sinh, Tanh"},
        {"{}", "{'operators': ['Sinh'], 'problem': 'cosh'}", "npupool.json"},
        {"{'soc': 'ascend310b'}", "{'operators': ['Sinh']}", "Ascend310P3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        struct message error;
        assert_null(assign(ROWS[i].job, ROWS[i].found, &error));
        assert_non_null(strstr(error.en, ROWS[i].named));
        assert_non_null(strstr(error.zh, ROWS[i].named));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picks_the_problem_and_the_chip),
        cmocka_unit_test(a_refusal_names_the_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
