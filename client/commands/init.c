#include <sys/stat.h>

#include "client/catalog.h"
#include "client/paths.h"

/* Every file is checked before any is written, so a refusal leaves the folder as it was. */
static int check_files(const cJSON *files, const char *folder, struct message *error)
{
    const cJSON *file;
    cJSON_ArrayForEach (file, files) {
        if (!cJSON_IsString(file) || !path_stays_inside(file->string))
            return FAIL(error, "The starter's file \"%s\" is not part of a project.",
                        "起始工程中的文件“%s”不属于工程。", file->string);
        g_autofree char *path = g_build_filename(folder, file->string, NULL);
        if (lstat(path, &(struct stat){0}) == 0)
            return FAIL_USAGE(error,
                              "%s already exists, so nothing was written. Name a new folder.",
                              "%s 已存在，未写入任何文件。请指定一个新的文件夹。", path);
    }
    return 0;
}

static int write_files(const cJSON *files, const char *folder, struct message *error)
{
    const cJSON *file;
    cJSON_ArrayForEach (file, files) {
        g_autofree char *path = g_build_filename(folder, file->string, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        int mode = g_str_has_suffix(path, ".sh") ? 0777 : 0666;
        g_autoptr(GError) cause = NULL;
        g_mkdir_with_parents(parent, 0777);
        if (!g_file_set_contents_full(path, file->valuestring, -1, G_FILE_SET_CONTENTS_NONE, mode,
                                      &cause))
            return FAIL_USAGE(error, "The starter cannot be written: %s", "无法写入起始工程：%s",
                              cause->message);
    }
    return 0;
}

static void print_next_steps(const struct invocation *invocation, const cJSON *files,
                             const char *folder)
{
    terminal_print(stdout, LOCALIZED("Wrote into %s:\n", "已写入 %s：\n"), folder);
    const cJSON *file;
    cJSON_ArrayForEach (file, files)
        terminal_print(stdout, "  %s\n", file->string);
    g_autofree char *quoted_folder = g_shell_quote(folder);
    terminal_print(stdout,
                   LOCALIZED("Complete the operator, then run: npuctl submit %s --problem %s%s\n",
                             "完成算子后运行：npuctl submit %s --problem %s%s\n"),
                   quoted_folder, invocation->arguments[0],
                   invocation_option(invocation, "local") ? " --local" : "");
}

static void print_json(const cJSON *files, const char *id, const char *folder)
{
    g_autoptr(cJSON) document = cJSON_CreateObject();
    json_set_text(document, "problem", id);
    json_set_text(document, "folder", folder);
    cJSON *names = cJSON_AddArrayToObject(document, "files");
    const cJSON *file;
    cJSON_ArrayForEach (file, files)
        cJSON_AddItemToArray(names, json_text(file->string));
    terminal_print_json(document);
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    const char *folder = invocation->arguments[1] ?: id;
    g_autoptr(cJSON) problem = catalog_get(invocation, id, error);
    if (!problem)
        return -1;
    cJSON *files = json_member(problem, "starter");
    if (!cJSON_IsObject(files))
        return FAIL(error, "The problem %s has no starter.", "题目 %s 没有起始工程。", id);
    json_set_text(files, "PROBLEM.md", member_localized(problem, "statement"));

    int status = check_files(files, folder, error);
    if (status == 0)
        status = write_files(files, folder, error);
    if (status < 0)
        return status;
    if (invocation->wants_json)
        print_json(files, id, folder);
    else
        print_next_steps(invocation, files, folder);
    return STATUS_SUCCESS;
}

const struct command INIT_COMMAND = {
    .name = "init",
    .arguments = "PROBLEM [DIR]",
    .summary = {"Write a problem's starter project", "生成某一题的起始工程"},
    .shared_options = CATALOG_OPTIONS,
    .run = run,
};
