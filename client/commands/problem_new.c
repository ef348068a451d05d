#include "client/command_line/invocation.h"
#include "client/jobs/answers.h"
#include "client/projects/starter.h"
#include "common/prefix.h"
#include "common/problem/definition.h"
#include "common/problem/parse.h"

#define EXAMPLE "sinh-any"

/* Two problems cannot both be their operator's default. */
static void give_up_default(cJSON *files)
{
    g_autoptr(GRegex) member = g_regex_new("(\"default\"\\s*:\\s*)true", 0, 0, NULL);
    g_autofree char *settings =
        g_regex_replace(member, json_string(files, "problem.json", ""), -1, 0, "\\1false", 0, NULL);
    json_set_text(files, "problem.json", settings);
}

static cJSON *copy_installed(const char *id, struct message *error)
{
    g_autofree char *problems = prefix_path("share/npupool/problems");
    g_autofree char *folder = g_build_filename(problems, id, NULL);
    g_autoptr(cJSON) files = starter_read(folder);
    if (!json_member(files, "problem.json")) {
        MESSAGE_SET(error, "No problem \"%s\" is installed. `npuctl problems --local` lists them.",
                    "本机没有题目“%s”。`npuctl problems --local` 可列出全部。", id);
        return NULL;
    }
    give_up_default(files);
    return g_steal_pointer(&files);
}

static void draft_reference(cJSON *files, const struct operator_definition *definition)
{
    cleanup_list(text) names = {0};
    FOR_EACH (input, definition->inputs)
        text_list_add(&names, input->name);
    FOR_EACH (attribute, definition->attributes)
        text_list_add(&names, attribute->name);
    g_autofree char *parameters = text_list_join(names);
    g_autofree char *source = g_strdup_printf(
        "import numpy as np\n\n\ndef reference(%s):\n"
        "    raise NotImplementedError(\"return the outputs, computed in np.float64\")\n",
        parameters);
    json_set_text(files, "reference.py", source);
}

static char *draft_inputs(const struct operator_definition *definition, const char *shape)
{
    GString *text = g_string_new(NULL);
    FOR_EACH (input, definition->inputs)
        g_string_append_printf(text, "%s\n      \"%s\": {\"shape\": %s, \"range\": [0, 2]}",
                               text->len ? "," : "", input->name, shape);
    return g_string_free(text, false);
}

static void draft_settings(cJSON *files, const struct operator_definition *definition)
{
    const char *name = definition->op;
    g_autofree char *aligned = draft_inputs(definition, "[8, 2048]");
    g_autofree char *ragged = draft_inputs(definition, "[63, 69]");
    g_autofree char *settings = g_strdup_printf(
        "{\n  \"title\": \"%s\",\n  \"title_zh\": \"%s\",\n  \"default\": true,\n"
        "  \"precision\": \"mixed_tolerance\",\n  \"forbidden_calls\": [],\n  \"cases\": [\n"
        "    {\"name\": \"aligned\", \"inputs\": {%s}},\n"
        "    {\"name\": \"ragged\", \"hidden\": true, \"inputs\": {%s}}\n  ]\n}\n",
        name, name, aligned, ragged);
    g_autofree char *statement = g_strdup_printf("# %s\n\nWrite the operator `%s`.\n", name, name);
    g_autofree char *statement_zh = g_strdup_printf("# %s\n\n请实现算子 `%s`。\n", name, name);
    json_set_text(files, "problem.json", settings);
    json_set_text(files, "statement.md", statement);
    json_set_text(files, "statement.zh.md", statement_zh);
}

static void add_sources(cJSON *files, const char *folder, const cJSON *project)
{
    const cJSON *file;
    cJSON_ArrayForEach (file, project) {
        g_autofree char *path = g_build_filename(folder, file->string, NULL);
        if (g_regex_match_simple("^op_(host|kernel)/.*\\.(cpp|h)$", file->string, 0, 0))
            json_set_text(files, path, file->valuestring);
    }
}

/* Until its author writes it, each stops at its first line, and the check quotes that. */
static void draft_wrong_solutions(cJSON *files, const cJSON *project)
{
    static const struct {
        const char *name, *mistake;
    } MISTAKES[] = {
        {"drops-tail", "leave out the last, partial tile"},
        {"first-block-only", "give every block the offset of the first"},
        {"low-precision", "compute in a narrower type, or by a formula that overflows"},
    };
    const cJSON *file;
    cJSON_ArrayForEach (file, project) {
        if (!g_regex_match_simple("^op_kernel/.*\\.cpp$", file->string, 0, 0))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
            g_autofree char *path = g_build_filename("wrong", MISTAKES[i].name, file->string, NULL);
            g_autofree char *text = g_strdup_printf(
                "#error \"Copy the solution's kernel here, and %s.\"\n", MISTAKES[i].mistake);
            json_set_text(files, path, text);
        }
    }
}

static cJSON *draft_from_operator(const char *path, struct message *error)
{
    g_autoptr(cJSON) entries = json_read_file(path, error);
    cleanup_record(operator_definition) definition =
        operator_definition_from_json(cJSON_IsArray(entries) ? entries->child : entries);
    g_autoptr(cJSON) project = entries ? starter_generate(path, &SOCS[0], error) : NULL;
    if (!project || problem_check_definition(definition, error) < 0)
        return NULL;
    cJSON *files = cJSON_CreateObject();
    g_autofree char *entry = cJSON_Print(definition->written);
    g_autofree char *list = g_strdup_printf("[%s]\n", entry);
    json_set_text(files, "operator.json", list);
    draft_settings(files, definition);
    draft_reference(files, definition);
    add_sources(files, "starter", project);
    add_sources(files, "solution", project);
    draft_wrong_solutions(files, project);
    return files;
}

static void print_folder(const struct new_problem_answer *answer)
{
    const char *folder = answer->folder;
    g_autofree char *quoted = g_shell_quote(folder);
    terminal_print(
        stdout,
        LOCALIZED(
            "Wrote %s. Edit its statements, cases, reference, starter, solution and wrong solutions, then run:\nnpuctl problem check %s\n",
            "已写入 %s。请修改题面、用例、参考实现、初始工程、参考解和错误解，然后运行：\nnpuctl problem check %s\n"),
        folder, quoted);
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *folder = invocation->arguments[0];
    const char *definition = invocation_option(invocation, "operator");
    const char *like = invocation_option(invocation, "like");
    if (definition && like)
        return FAIL_USAGE(error, "Give --operator or --like, not both.",
                          "--operator 和 --like 只能选其一。");
    g_autofree char *id = problem_id_of(folder, error);
    if (!id)
        return -STATUS_USAGE;
    g_autoptr(cJSON) files = definition ? draft_from_operator(definition, error)
                                        : copy_installed(like ?: EXAMPLE, error);
    int status = files ? starter_write(files, folder, error) : -STATUS_USAGE;
    if (status < 0)
        return status;
    struct new_problem_answer answer = {id, folder};
    invocation_show(invocation, new_problem_answer, &answer, print_folder);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"like",
     "PROBLEM",
     {"Copy this installed problem; " EXAMPLE " by default", "复制本机的这道题，默认为 " EXAMPLE}},
    {"operator",
     "FILE.json",
     {"Draft a problem for this msopgen definition", "按此 msopgen 算子定义生成草稿"}},
    {0},
};

const struct command PROBLEM_NEW_COMMAND = {
    .name = "problem new",
    .arguments = "DIR",
    .summary = {"Start a problem, whose id is the folder's name", "新建题目，文件夹名即题目 ID"},
    .options = OPTIONS,
    .run = run,
};
