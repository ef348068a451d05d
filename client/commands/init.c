#include "client/pool/catalog.h"
#include "client/projects/starter.h"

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
    g_autoptr(cJSON) document = cJSON_CreateObject();
    json_set_text(document, "problem", is_definition_file(id) ? NULL : id);
    json_set_text(document, "folder", folder);
    cJSON *names = cJSON_AddArrayToObject(document, "files");
    const cJSON *file;
    cJSON_ArrayForEach (file, files)
        cJSON_AddItemToArray(names, json_text(file->string));
    terminal_print_json(document);
}

/* Both return {"id", "definition", "starter"}, as a problem has them. */
static cJSON *read_problem(const struct invocation *invocation, const char *id,
                           struct message *error)
{
    g_autoptr(cJSON) problem = catalog_get(invocation, id, error);
    if (!problem)
        return NULL;
    cJSON *files = json_member(problem, "starter");
    if (!cJSON_IsObject(files)) {
        MESSAGE_SET(error, "The problem %s has no starter.", "题目 %s 没有起始工程。", id);
        return NULL;
    }
    json_set_text(files, "PROBLEM.md", member_localized(problem, "statement"));
    json_set_text(problem, "id", id);
    return g_steal_pointer(&problem);
}

static cJSON *read_definition(const char *path, const struct soc *soc, struct message *error)
{
    g_autoptr(cJSON) entries = json_read_file(path, error);
    cJSON *files = entries ? starter_generate(path, soc, error) : NULL;
    if (!files)
        return NULL;
    const cJSON *first = cJSON_IsArray(entries) ? entries->child : entries;
    cJSON *source = cJSON_CreateObject();
    json_set_text(source, "id", json_string(first, "op", ""));
    json_set(source, "definition", cJSON_Duplicate(first, true));
    json_set(source, "starter", files);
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
    g_autoptr(cJSON) source = is_definition_file(id) ? read_definition(id, soc, error)
                                                     : read_problem(invocation, id, error);
    if (!source)
        return is_definition_file(id) ? -STATUS_USAGE : -1;
    const char *folder = invocation->arguments[1] ?: json_string(source, "id", "");
    cJSON *files = json_member(source, "starter");
    starter_add_editor_flags(files, json_member(source, "definition"), soc);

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
