#include "client/pool/catalog.h"
#include "client/projects/starter.h"
#include "common/protocol/problem.h"

#define DECLARATIONS "client/commands/init.def"
#include "common/record/declare.h"

static bool is_definition_file(const char *argument)
{
    return g_regex_match_simple("\\.json$", argument, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void print_next_steps(const struct invocation *invocation, const cJSON *files,
                             const char *folder)
{
    terminal_print(stdout, LOCALIZED("Wrote into %s:\n", "已写入 %s：\n"), folder);
    const cJSON *file;
    cJSON_ArrayForEach (file, files)
        terminal_print(stdout, "  %s\n", file->string);
    g_autofree char *quoted_folder = g_shell_quote(folder);
    g_autofree char *command =
        is_definition_file(invocation->arguments[0])
            ? g_strdup_printf("build %s", quoted_folder)
            : g_strdup_printf("submit %s --problem %s", quoted_folder, invocation->arguments[0]);
    terminal_print(stdout,
                   LOCALIZED("Complete the operator, then run: npuctl %s%s\n",
                             "完成算子后运行：npuctl %s%s\n"),
                   command, invocation_option(invocation, "local") ? " --local" : "");
}

static void print_json(const cJSON *files, const char *id, const char *folder)
{
    cleanup_list(text) names = {0};
    const cJSON *file;
    cJSON_ArrayForEach (file, files)
        text_list_add(&names, file->string);
    g_autoptr(cJSON) document = init_answer_to_json(
        &(struct init_answer){is_definition_file(id) ? NULL : id, folder, names});
    terminal_print_json(document);
}

static struct problem_details *read_problem(const struct invocation *invocation, const char *id,
                                            struct message *error)
{
    cleanup_record(problem_details) problem = catalog_get(invocation, id, error);
    if (!problem)
        return NULL;
    if (!cJSON_IsObject(problem->starter)) {
        MESSAGE_SET(error, "The problem %s has no starter.", "题目 %s 没有起始工程。", id);
        return NULL;
    }
    json_set_text(problem->starter, "PROBLEM.md", phrase_localized(&problem->statement));
    text_set(&problem->summary.id, id);
    return g_steal_pointer(&problem);
}

/* Gives an id, a definition and a starter, as a problem has them. */
static struct problem_details *read_definition(const char *path, const struct soc *soc,
                                               struct message *error)
{
    g_autoptr(cJSON) entries = json_read_file(path, error);
    cJSON *files = entries ? starter_generate(path, soc, error) : NULL;
    if (!files)
        return NULL;
    struct problem_details *source = problem_details_new();
    source->definition =
        operator_definition_read(cJSON_IsArray(entries) ? entries->child : entries);
    source->summary.id = g_strdup(source->definition->op);
    source->starter = files;
    return source;
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    const char *spelling = invocation_option(invocation, "soc") ?: SOCS[0].name;
    const struct soc *soc = soc_find(spelling);
    if (!soc)
        return FAIL_USAGE(error, "\"%s\" is no known chip. Try Ascend910B1.",
                          "无法识别芯片型号“%s”，可以试试 Ascend910B1。", spelling);
    cleanup_record(problem_details) source = is_definition_file(id)
                                                 ? read_definition(id, soc, error)
                                                 : read_problem(invocation, id, error);
    if (!source)
        return is_definition_file(id) ? -STATUS_USAGE : -1;
    const char *folder = invocation->arguments[1] ?: source->summary.id;
    cJSON *files = source->starter;
    starter_add_editor_flags(files, source->definition, soc);

    int status = starter_write(files, folder, error);
    if (status < 0)
        return status;
    if (invocation->wants_json)
        print_json(files, id, folder);
    else
        print_next_steps(invocation, files, folder);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"soc",
     "NAME",
     {"The chip for the editor, and for a JSON file's AddConfig",
      "编辑器所用的芯片型号，也用于 JSON 文件的 AddConfig"}},
    {0},
};

const struct command INIT_COMMAND = {
    .name = "init",
    .arguments = "PROBLEM|FILE.json [DIR]",
    .summary = {"Start a project from a problem or a definition", "按题目或算子定义生成起始工程"},
    .options = OPTIONS,
    .shared_options = CATALOG_OPTIONS,
    .run = run,
};
