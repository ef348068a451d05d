#include "common/problem.h"

#include <string.h>

#include "common/operator.h"
#include "common/precision.h"
#include "common/problem_case.h"
#include "common/schema.h"

enum {
    MAX_CASES = 100,
};

static const struct schema_member PROBLEM_MEMBERS[] = {
    {"title", SCHEMA_TEXT, true},
    {"title_zh", SCHEMA_TEXT, true},
    {"default", SCHEMA_BOOLEAN, false},
    {"copy_is_right", SCHEMA_BOOLEAN, false},
    {"precision", SCHEMA_TEXT, true},
    {"divisor_offset", SCHEMA_NUMBER, false},
    {"tiling_inputs", SCHEMA_LIST, false},
    {"forbidden_calls", SCHEMA_LIST, false},
    {"writable_inputs", SCHEMA_LIST, false},
    {"cases", SCHEMA_LIST, true},
    {0},
};

/* What a problem is made from. */
struct origin {
    const char *folder;
    const cJSON *files;
};

static const char *find_text(struct origin origin, const char *name, struct message *error)
{
    const char *text = json_string(origin.files, name, NULL);
    if (text && strlen(text) <= (size_t)PROBLEM_MAX_FILE_KIB * 1024 &&
        g_utf8_validate(text, -1, NULL))
        return text;
    MESSAGE_SET(error, "%s/%s: the file is missing, or is not UTF-8 text of up to %d KiB.",
                "%s/%s：文件不存在，或不是 %d KiB 以内的 UTF-8 文本。", origin.folder, name,
                PROBLEM_MAX_FILE_KIB);
    return NULL;
}

static cJSON *read_json(struct origin origin, const char *name, struct message *error)
{
    g_autofree char *path = g_build_filename(origin.folder, name, NULL);
    const char *text = find_text(origin, name, error);
    return text ? json_parse(text, strlen(text), path, error) : NULL;
}

static int add_text(cJSON *object, const char *key, struct origin origin, const char *name,
                    struct message *error)
{
    const char *text = find_text(origin, name, error);
    if (!text)
        return -1;
    json_set_text(object, key, text);
    return 0;
}

static int add_starter(cJSON *starter, struct origin origin, struct message *error)
{
    const cJSON *file;
    cJSON_ArrayForEach (file, origin.files) {
        if (!g_str_has_prefix(file->string, "starter/"))
            continue;
        /* Learners' programs write these paths. */
        if (!g_utf8_validate(file->string, -1, NULL) ||
            g_regex_match_simple("/[./]|/\\z|[\\\\\\p{Cc}]", file->string, 0, 0) ||
            cJSON_GetArraySize(starter) >= PROBLEM_MAX_STARTER_FILES)
            return FAIL(error, "%s/%s: a starter has up to %d files, with plain relative paths.",
                        "%s/%s：初始工程最多有 %d 个文件，且只能使用普通的相对路径。",
                        origin.folder, file->string, PROBLEM_MAX_STARTER_FILES);
        if (add_text(starter, file->string + strlen("starter/"), origin, file->string, error) < 0)
            return -1;
    }
    return 0;
}

static int add_operator(cJSON *problem, struct origin origin, struct message *error)
{
    g_autofree char *path = g_build_filename(origin.folder, "operator.json", NULL);
    g_autoptr(cJSON) operators = read_json(origin, "operator.json", error);
    if (!operators)
        return -1;
    if (!cJSON_IsArray(operators) || cJSON_GetArraySize(operators) != 1)
        return FAIL(error, "%s: this must be a list of one operator, as msopgen reads it.",
                    "%s：必须是只含一个算子的列表，格式与 msopgen 的输入相同。", path);
    if (operator_check(operators->child, error) < 0)
        return message_place(path, error);
    json_set(problem, "operator", cJSON_DetachItemFromArray(operators, 0));
    return 0;
}

static bool has_entry_named(const cJSON *entries, const cJSON *name)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        if (cJSON_Compare(json_member(entry, "name"), name, true))
            return true;
    return false;
}

static int add_case(cJSON *cases, const cJSON *written, const cJSON *definition,
                    const cJSON *settings, struct message *error)
{
    g_autofree char *place = g_strdup_printf("cases[%d] \"%s\"", cJSON_GetArraySize(cases),
                                             json_string(written, "name", ""));
    if (has_entry_named(cases, json_member(written, "name")))
        return FAIL(error, "%s: an earlier case has this name.", "%s：与前面的用例重名。", place);
    cJSON *test_case = problem_case_parse(written, definition, settings, error);
    if (!test_case)
        return message_place(place, error);
    cJSON_AddItemToArray(cases, test_case);
    return 0;
}

static int check_input_names(const cJSON *settings, const char *key, const cJSON *definition,
                             struct message *error)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, json_member(settings, key))
        if (!has_entry_named(json_member(definition, "input_desc"), name))
            return FAIL(error, "\"%s\" must list names of the operator's inputs.",
                        "“%s”只能列出算子输入的名称。", key);
    return 0;
}

static int add_cases(cJSON *problem, const cJSON *settings, struct message *error)
{
    const cJSON *definition = json_member(problem, "operator");
    if (check_input_names(settings, "tiling_inputs", definition, error) < 0 ||
        check_input_names(settings, "writable_inputs", definition, error) < 0)
        return -1;
    if (cJSON_GetArraySize(json_member(settings, "cases")) > MAX_CASES)
        return FAIL(error, "a problem can have at most %d cases.", "一道题最多有 %d 个用例。",
                    MAX_CASES);
    cJSON *cases = cJSON_AddArrayToObject(problem, "cases");
    bool has_public_case = false;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json_member(settings, "cases")) {
        if (add_case(cases, entry, definition, settings, error) < 0)
            return -1;
        has_public_case |= !json_is_true(entry, "hidden");
    }
    if (!has_public_case)
        return FAIL(error,
                    "\"cases\" needs a case that is not hidden, for learners to practise on.",
                    "“cases”至少需要一个公开用例，供学员练习。");
    return 0;
}

static int add_precision(cJSON *problem, const cJSON *settings, struct message *error)
{
    const char *rule = json_string(settings, "precision", "");
    double offset = json_number(settings, "divisor_offset", 0);
    if (!precision_find(rule)) {
        g_autofree char *names = precision_list_names();
        return FAIL(error, "the precision rule \"%s\" is unknown. Choose one of: %s.",
                    "无法识别精度规则“%s”。可选：%s。", rule, names);
    }
    if (offset < 0 || offset > 1 || (offset > 0 && !g_str_equal(rule, "training_sample")))
        return FAIL(error, "\"divisor_offset\" is a number from 0 to 1, for training_sample only.",
                    "“divisor_offset”的取值为 0 到 1，且只用于 training_sample。");
    json_set_text(problem, "precision", rule);
    cJSON_AddNumberToObject(problem, "divisor_offset", offset);
    return 0;
}

static int add_forbidden_calls(cJSON *problem, const cJSON *settings, struct message *error)
{
    cJSON *names = cJSON_AddArrayToObject(problem, "forbidden_calls");
    const cJSON *name;
    cJSON_ArrayForEach (name, json_member(settings, "forbidden_calls")) {
        if (!cJSON_IsString(name) ||
            !g_regex_match_simple("^[A-Za-z]\\w{0,63}\\z", name->valuestring, G_REGEX_RAW, 0))
            return FAIL(error, "\"forbidden_calls\" lists bare names of the API, such as \"Sinh\".",
                        "“forbidden_calls”应列出不带命名空间的 API 名称，如 \"Sinh\"。");
        cJSON_AddItemToArray(names, json_text(name->valuestring));
    }
    return 0;
}

static int add_settings(cJSON *problem, struct origin origin, struct message *error)
{
    g_autofree char *path = g_build_filename(origin.folder, "problem.json", NULL);
    g_autoptr(cJSON) settings = read_json(origin, "problem.json", error);
    if (!settings)
        return -1;
    if (schema_check(settings, PROBLEM_MEMBERS, error) < 0 ||
        add_precision(problem, settings, error) < 0 ||
        add_forbidden_calls(problem, settings, error) < 0 ||
        add_cases(problem, settings, error) < 0)
        return message_place(path, error);
    json_set_text(problem, "title", json_string(settings, "title", ""));
    json_set_text(problem, "title_zh", json_string(settings, "title_zh", ""));
    cJSON_AddBoolToObject(problem, "default", json_is_true(settings, "default"));
    cJSON_AddBoolToObject(problem, "copy_is_right", json_is_true(settings, "copy_is_right"));
    return 0;
}

char *problem_id_of(const char *folder, struct message *error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *id = g_path_get_basename(absolute);
    if (g_regex_match_simple("^[a-z0-9][a-z0-9_-]{0,63}\\z", id, G_REGEX_RAW, 0))
        return g_steal_pointer(&id);
    MESSAGE_SET(error,
                "%s: the folder's name is the problem's id. "
                "Use up to 64 lower-case letters, digits, - and _.",
                "%s：文件夹名即题目 ID，只能使用小写字母、数字、- 和 _，最长 64 个字符。", folder);
    return NULL;
}

cJSON *problem_parse(const char *folder, const cJSON *files, struct message *error)
{
    const struct origin origin = {folder, files};
    g_autoptr(cJSON) problem = cJSON_CreateObject();
    g_autofree char *id = problem_id_of(folder, error);
    json_set_text(problem, "id", id);
    if (!id || add_operator(problem, origin, error) < 0 ||
        add_settings(problem, origin, error) < 0 ||
        add_text(problem, "reference", origin, "reference.py", error) < 0 ||
        add_text(problem, "statement", origin, "statement.md", error) < 0 ||
        add_text(problem, "statement_zh", origin, "statement.zh.md", error) < 0 ||
        add_starter(cJSON_AddObjectToObject(problem, "starter"), origin, error) < 0)
        return NULL;
    return g_steal_pointer(&problem);
}

static const char *operator_name(const cJSON *problem)
{
    return json_string(json_member(problem, "operator"), "op", "");
}

int problem_check_one_default(const cJSON *problems, const cJSON *added, struct message *error)
{
    const cJSON *other;
    cJSON_ArrayForEach (other, problems)
        if (json_is_true(added, "default") && json_is_true(other, "default") &&
            !cJSON_Compare(json_member(added, "id"), json_member(other, "id"), true) &&
            g_str_equal(operator_name(added), operator_name(other)))
            return FAIL(error, "%s/problem.json: \"%s\" is already the default for %s.",
                        "%s/problem.json：“%s”已经是 %s 的默认题目。", json_string(added, "id", ""),
                        json_string(other, "id", ""), operator_name(added));
    return 0;
}
