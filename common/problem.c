#include "common/problem.h"

#include <glib/gstdio.h>
#include <string.h>

#include "common/operator.h"
#include "common/precision.h"
#include "common/problem_case.h"
#include "common/schema.h"

enum {
    MAX_FILE_KIB = 1024,
    MAX_CASES = 100,
    MAX_STARTER_FILES = 200,
    MAX_STARTER_DEPTH = 8,
};

static const struct schema_member PROBLEM_MEMBERS[] = {
    {"title", SCHEMA_TEXT, true},
    {"title_zh", SCHEMA_TEXT, true},
    {"default", SCHEMA_BOOLEAN, false},
    {"precision", SCHEMA_TEXT, true},
    {"divisor_offset", SCHEMA_NUMBER, false},
    {"tiling_inputs", SCHEMA_LIST, false},
    {"cases", SCHEMA_LIST, true},
    {0},
};

/* Returns the text with no byte order mark and with plain line ends, for g_free. */
static char *read_text(const char *path, struct message *error)
{
    GStatBuf status;
    g_autofree char *bytes = NULL;
    gsize length;
    if (g_stat(path, &status) == 0 && status.st_size > MAX_FILE_KIB * 1024) {
        MESSAGE_SET(error, "%s: the file is larger than %d KiB.", "%s：文件超过 %d KiB。", path,
                    MAX_FILE_KIB);
        return NULL;
    }
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &length, NULL)) {
        MESSAGE_SET(error, "%s: the file is missing or cannot be read.",
                    "%s：文件不存在或无法读取。", path);
        return NULL;
    }
    if (!g_utf8_validate_len(bytes, length, NULL)) {
        MESSAGE_SET(error, "%s: the text is not UTF-8. Save the file as UTF-8.",
                    "%s：不是 UTF-8 文本。请以 UTF-8 编码保存。", path);
        return NULL;
    }
    GString *text =
        g_string_new(bytes + (g_str_has_prefix(bytes, "\uFEFF") ? strlen("\uFEFF") : 0));
    g_string_replace(text, "\r\n", "\n", 0);
    return g_string_free(text, false);
}

static cJSON *read_json(const char *path, struct message *error)
{
    g_autofree char *text = read_text(path, error);
    return text ? json_parse(text, strlen(text), path, error) : NULL;
}

static int add_text(cJSON *object, const char *key, const char *folder, const char *name,
                    struct message *error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = read_text(path, error);
    if (!text)
        return -1;
    json_set_text(object, key, text);
    return 0;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Lists a folder in order, without what editors and file managers leave in it. */
static GPtrArray *list_folder(const char *folder, struct message *error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries) {
        MESSAGE_SET(error, "%s: the folder is missing or cannot be read.",
                    "%s：文件夹不存在或无法读取。", folder);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries))
        if (name[0] != '.' && !g_str_equal(name, "__MACOSX"))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static int add_starter(cJSON *files, const char *starter, const char *relative, int depth,
                       struct message *error)
{
    g_autofree char *path = g_build_filename(starter, relative, NULL);
    if (depth > MAX_STARTER_DEPTH || cJSON_GetArraySize(files) >= MAX_STARTER_FILES)
        return FAIL(error, "%s: a starter can have %d files, %d folders deep.",
                    "%s：初始工程最多有 %d 个文件、%d 层目录。", starter, MAX_STARTER_FILES,
                    MAX_STARTER_DEPTH);
    /* A link could publish the solution. */
    if (depth > 0 && g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return FAIL(error, "%s: a starter cannot hold links.", "%s：初始工程中不能有符号链接。",
                    path);
    if (depth > 0 && !g_file_test(path, G_FILE_TEST_IS_DIR))
        return add_text(files, relative, starter, relative, error);
    g_autoptr(GPtrArray) names = list_folder(path, error);
    if (!names)
        return -1;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *child = g_build_filename(relative, names->pdata[i], NULL);
        if (add_starter(files, starter, child, depth + 1, error) < 0)
            return -1;
    }
    return 0;
}

static int add_operator(cJSON *problem, const char *folder, struct message *error)
{
    g_autofree char *path = g_build_filename(folder, "operator.json", NULL);
    g_autoptr(cJSON) operators = read_json(path, error);
    if (!operators)
        return -1;
    if (!cJSON_IsArray(operators) || cJSON_GetArraySize(operators) != 1)
        return FAIL(error, "%s: this must be a list of one operator, as msopgen reads it.",
                    "%s：必须是只含一个算子的列表，格式与 msopgen 的输入相同。", path);
    if (operator_check(operators->child, error) < 0)
        return schema_fail_at(path, error);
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
                    const cJSON *tiling_inputs, struct message *error)
{
    g_autofree char *place = g_strdup_printf("cases[%d] \"%s\"", cJSON_GetArraySize(cases),
                                             json_string(written, "name", ""));
    if (has_entry_named(cases, json_member(written, "name")))
        return FAIL(error, "%s: an earlier case has this name.", "%s：与前面的用例重名。", place);
    cJSON *test_case = problem_case_parse(written, definition, tiling_inputs, error);
    if (!test_case)
        return schema_fail_at(place, error);
    cJSON_AddItemToArray(cases, test_case);
    return 0;
}

static int add_cases(cJSON *problem, const cJSON *settings, struct message *error)
{
    const cJSON *definition = json_member(problem, "operator");
    const cJSON *tiling_inputs = json_member(settings, "tiling_inputs");
    const cJSON *entry;
    cJSON_ArrayForEach (entry, tiling_inputs)
        if (!has_entry_named(json_member(definition, "input_desc"), entry))
            return FAIL(error, "\"tiling_inputs\" must list names of the operator's inputs.",
                        "“tiling_inputs”只能列出算子输入的名称。");
    if (cJSON_GetArraySize(json_member(settings, "cases")) > MAX_CASES)
        return FAIL(error, "a problem can have at most %d cases.", "一道题最多有 %d 个用例。",
                    MAX_CASES);
    cJSON *cases = cJSON_AddArrayToObject(problem, "cases");
    bool has_public_case = false;
    cJSON_ArrayForEach (entry, json_member(settings, "cases")) {
        if (add_case(cases, entry, definition, tiling_inputs, error) < 0)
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

static int add_settings(cJSON *problem, const char *folder, struct message *error)
{
    g_autofree char *path = g_build_filename(folder, "problem.json", NULL);
    g_autoptr(cJSON) settings = read_json(path, error);
    if (!settings)
        return -1;
    if (schema_check(settings, PROBLEM_MEMBERS, error) < 0 ||
        add_precision(problem, settings, error) < 0 || add_cases(problem, settings, error) < 0)
        return schema_fail_at(path, error);
    json_set_text(problem, "title", json_string(settings, "title", ""));
    json_set_text(problem, "title_zh", json_string(settings, "title_zh", ""));
    cJSON_AddBoolToObject(problem, "default", json_is_true(settings, "default"));
    return 0;
}

static int add_id(cJSON *problem, const char *folder, struct message *error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *id = g_path_get_basename(absolute);
    if (!g_regex_match_simple("^[a-z0-9][a-z0-9_-]{0,63}\\z", id, 0, 0))
        return FAIL(error,
                    "%s: the folder's name is the problem's id. "
                    "Use up to 64 lower-case letters, digits, - and _.",
                    "%s：文件夹名即题目 ID，只能使用小写字母、数字、- 和 _，最长 64 个字符。",
                    folder);
    json_set_text(problem, "id", id);
    return 0;
}

cJSON *problem_load(const char *folder, struct message *error)
{
    g_autoptr(cJSON) problem = cJSON_CreateObject();
    g_autofree char *starter = g_build_filename(folder, "starter", NULL);
    if (add_id(problem, folder, error) < 0 || add_operator(problem, folder, error) < 0 ||
        add_settings(problem, folder, error) < 0 ||
        add_text(problem, "reference", folder, "reference.py", error) < 0 ||
        add_text(problem, "statement", folder, "statement.md", error) < 0 ||
        add_text(problem, "statement_zh", folder, "statement.zh.md", error) < 0 ||
        add_starter(cJSON_AddObjectToObject(problem, "starter"), starter, "", 0, error) < 0)
        return NULL;
    return g_steal_pointer(&problem);
}

static const char *operator_name(const cJSON *problem)
{
    return json_string(json_member(problem, "operator"), "op", "");
}

static int check_one_default(const cJSON *problems, const cJSON *added, struct message *error)
{
    const cJSON *other;
    cJSON_ArrayForEach (other, problems)
        if (json_is_true(added, "default") && json_is_true(other, "default") &&
            g_str_equal(operator_name(added), operator_name(other)))
            return FAIL(error, "%s/problem.json: \"%s\" is already the default for %s.",
                        "%s/problem.json：“%s”已经是 %s 的默认题目。", json_string(added, "id", ""),
                        json_string(other, "id", ""), operator_name(added));
    return 0;
}

cJSON *problem_load_all(const char *folder, struct message *error)
{
    g_autoptr(GPtrArray) names = list_folder(folder, error);
    if (!names)
        return NULL;
    g_autoptr(cJSON) problems = cJSON_CreateArray();
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            continue;
        g_autoptr(cJSON) problem = problem_load(path, error);
        if (!problem || check_one_default(problems, problem, error) < 0)
            return NULL;
        cJSON_AddItemToArray(problems, g_steal_pointer(&problem));
    }
    return g_steal_pointer(&problems);
}
