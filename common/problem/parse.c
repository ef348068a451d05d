#include "common/problem/parse.h"

#include <string.h>

#include "common/problem/case.h"
#include "common/problem/definition.h"
#include "common/problem/precision.h"

enum {
    MAX_CASES = 100,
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

static int take_text(const char **member, struct origin origin, const char *name,
                     struct message *error)
{
    text_set(member, find_text(origin, name, error));
    return *member ? 0 : -1;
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
        if (!find_text(origin, file->string, error))
            return -1;
        json_set_text(starter, file->string + strlen("starter/"), file->valuestring);
    }
    return 0;
}

static int add_operator(struct problem *problem, struct origin origin, struct message *error)
{
    g_autofree char *path = g_build_filename(origin.folder, "operator.json", NULL);
    g_autoptr(cJSON) operators = read_json(origin, "operator.json", error);
    if (!operators)
        return -1;
    if (!cJSON_IsArray(operators) || cJSON_GetArraySize(operators) != 1)
        return FAIL(error, "%s: this must be a list of one operator, as msopgen reads it.",
                    "%s：必须是只含一个算子的列表，格式与 msopgen 的输入相同。", path);
    problem->definition = operator_definition_from_json(operators->child);
    return problem_check_definition(problem->definition, error) < 0 ? message_place(path, error)
                                                                    : 0;
}

static int add_case(struct problem *problem, const cJSON *json,
                    const struct written_problem *settings, struct message *error)
{
    const char *name = json_string(json, "name", NULL);
    g_autofree char *place = g_strdup_printf("cases[%zu] \"%s\"", problem->cases.count, name ?: "");
    FOR_EACH (earlier, problem->cases)
        if (g_strcmp0(earlier->name, name) == 0)
            return FAIL(error, "%s: an earlier case has this name.", "%s：与前面的用例重名。",
                        place);
    struct problem_case *test_case = problem_case_parse(json, problem->definition, settings, error);
    if (!test_case)
        return message_place(place, error);
    LIST_ADD(problem->cases, test_case);
    return 0;
}

static int check_input_names(struct text_list names, const char *key, const struct problem *problem,
                             struct message *error)
{
    FOR_EACH (name, names) {
        bool is_known = false;
        FOR_EACH (input, problem->definition->inputs)
            is_known |= g_str_equal(input->name, name);
        if (!is_known)
            return FAIL(error, "\"%s\" must list names of the operator's inputs.",
                        "“%s”只能列出算子输入的名称。", key);
    }
    return 0;
}

static int add_cases(struct problem *problem, const struct written_problem *settings,
                     struct message *error)
{
    if (check_input_names(settings->tiling_inputs, "tiling_inputs", problem, error) < 0 ||
        check_input_names(settings->writable_inputs, "writable_inputs", problem, error) < 0)
        return -1;
    if (cJSON_GetArraySize(settings->cases) > MAX_CASES)
        return FAIL(error, "a problem can have at most %d cases.", "一道题最多有 %d 个用例。",
                    MAX_CASES);
    const cJSON *json;
    cJSON_ArrayForEach (json, settings->cases)
        if (add_case(problem, json, settings, error) < 0)
            return -1;
    FOR_EACH (test_case, problem->cases)
        if (!test_case->hidden)
            return 0;
    return FAIL(error, "\"cases\" needs a case that is not hidden, for learners to practise on.",
                "“cases”至少需要一个公开用例，供学员练习。");
}

static int check_precision(const char *rule, double offset, struct message *error)
{
    if (!precision_find(rule)) {
        g_autofree char *names = precision_list_names();
        return FAIL(error, "the precision rule \"%s\" is unknown. Choose one of: %s.",
                    "无法识别精度规则“%s”。可选：%s。", rule, names);
    }
    if (offset < 0 || offset > 1 || (offset > 0 && !g_str_equal(rule, "training_sample")))
        return FAIL(error, "\"divisor_offset\" is a number from 0 to 1, for training_sample only.",
                    "“divisor_offset”的取值为 0 到 1，且只用于 training_sample。");
    return 0;
}

static int add_forbidden_calls(struct problem *problem, struct text_list names,
                               struct message *error)
{
    FOR_EACH (name, names) {
        if (!g_regex_match_simple("^[A-Za-z]\\w{0,63}\\z", name, G_REGEX_RAW, 0))
            return FAIL(error, "\"forbidden_calls\" lists bare names of the API, such as \"Sinh\".",
                        "“forbidden_calls”应列出不带命名空间的 API 名称，如 \"Sinh\"。");
        text_list_add(&problem->forbidden_calls, name);
    }
    return 0;
}

static int add_settings(struct problem *problem, struct origin origin, struct message *error)
{
    g_autofree char *path = g_build_filename(origin.folder, "problem.json", NULL);
    g_autoptr(cJSON) json = read_json(origin, "problem.json", error);
    if (!json)
        return -1;
    cleanup_record(written_problem) settings =
        record_from_checked_json(written_problem_type(), json, error);
    if (!settings || check_precision(settings->precision, settings->divisor_offset, error) < 0 ||
        add_forbidden_calls(problem, settings->forbidden_calls, error) < 0 ||
        add_cases(problem, settings, error) < 0)
        return message_place(path, error);
    phrase_set(&problem->title, settings->title.en, settings->title.zh);
    text_set(&problem->precision, settings->precision);
    problem->divisor_offset = settings->divisor_offset;
    problem->is_default = settings->is_default;
    problem->copy_is_right = settings->copy_is_right;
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

struct problem *problem_parse(const char *folder, const cJSON *files, struct message *error)
{
    const struct origin origin = {folder, files};
    cleanup_record(problem) problem = problem_new();
    problem->id = problem_id_of(folder, error);
    problem->starter = cJSON_CreateObject();
    if (!problem->id || add_operator(problem, origin, error) < 0 ||
        add_settings(problem, origin, error) < 0 ||
        take_text(&problem->reference, origin, "reference.py", error) < 0 ||
        take_text(&problem->statement.en, origin, "statement.md", error) < 0 ||
        take_text(&problem->statement.zh, origin, "statement.zh.md", error) < 0 ||
        add_starter(problem->starter, origin, error) < 0)
        return NULL;
    return g_steal_pointer(&problem);
}

int problem_check_one_default(struct problem_list problems, const struct problem *added,
                              struct message *error)
{
    FOR_EACH (other, problems)
        if (added->is_default && other->is_default && !g_str_equal(added->id, other->id) &&
            g_str_equal(added->definition->op, other->definition->op))
            return FAIL(error, "%s/problem.json: \"%s\" is already the default for %s.",
                        "%s/problem.json：“%s”已经是 %s 的默认题目。", added->id, other->id,
                        added->definition->op);
    return 0;
}
