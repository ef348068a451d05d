#include "client/projects/starter.h"

#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "client/command_line/command.h"
#include "client/projects/paths.h"
#include "common/prefix.h"

#define TOOLKIT "lib/npupool/ascend-toolkit/latest"

static cJSON *read_files(char *folder, bool removes_them)
{
    cJSON *files = cJSON_CreateObject();
    FTS *walk = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return files;
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        g_autofree char *text = NULL;
        if (entry->fts_info == FTS_F && g_file_get_contents(entry->fts_path, &text, NULL, NULL))
            json_set_text(files, entry->fts_path + strlen(folder) + 1, text);
        if (removes_them && entry->fts_info != FTS_D)
            remove(entry->fts_path);
    }
    fts_close(walk);
    return files;
}

cJSON *starter_read(char *folder)
{
    return read_files(folder, false);
}

cJSON *starter_generate(const char *definition_path, const struct soc *soc, struct message *error)
{
    g_autofree char *msopgen = prefix_path(TOOLKIT "/bin/msopgen");
    g_autoptr(GError) cause = NULL;
    g_autofree char *folder = g_dir_make_tmp("npuctl-XXXXXX", &cause);
    const char *argv[] = {msopgen, "gen",  "-i", definition_path, "-c", soc->name,
                          "-out",  folder, NULL};
    g_autofree char *complaint = NULL;
    int status = -1;
    if (folder)
        g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, &complaint,
                     &status, &cause);
    g_autoptr(cJSON) files = folder ? read_files(folder, true) : NULL;
    if (status == 0)
        return g_steal_pointer(&files);
    message_set_english(error, "%s", cause ? cause->message : g_strchomp(complaint));
    return NULL;
}

/* An editor shows one variant, so each tensor has its first type. */
static void add_type_macros(GString *flags, struct operator_tensor_list tensors)
{
    FOR_EACH (tensor, tensors) {
        const struct dtype_traits *traits = operator_tensor_traits(tensor, 0);
        g_autofree char *name = g_ascii_strup(tensor->name, -1);
        if (traits && traits->kernel_name)
            g_string_append_printf(flags, "-DDTYPE_%s=%s\n", name, traits->kernel_name);
    }
}

void starter_add_editor_flags(cJSON *files, const struct operator_definition *definition,
                              const struct soc *soc)
{
    g_autofree char *include = prefix_path(TOOLKIT "/include");
    g_autofree char *common =
        g_strdup_printf("-xc++\n-std=c++17\n-isystem\n%s\n-include\n", include);
    g_autofree char *host = g_strconcat(common, "npupool/host_prelude.h\n", NULL);
    g_autoptr(GString) kernel = g_string_new(common);
    g_string_append(kernel, "npupool/editor.h\n");
    const cJSON *file;
    cJSON_ArrayForEach (file, files)
        if (g_str_has_prefix(file->string, "op_host/") &&
            g_str_has_suffix(file->string, "_tiling.h"))
            g_string_append_printf(kernel, "-include\n../%s\n", file->string);
    g_string_append_printf(kernel, "-Wno-narrowing\n-D__CCE_AICORE__=%d\n-D__NPU_ARCH__=%d\n",
                           soc->family->cce_aicore, soc->family->npu_arch);
    add_type_macros(kernel, definition->inputs);
    add_type_macros(kernel, definition->outputs);
    json_set_text(files, "op_host/compile_flags.txt", host);
    json_set_text(files, "op_kernel/compile_flags.txt", kernel->str);
}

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

int starter_write(const cJSON *files, const char *folder, struct message *error)
{
    int status = check_files(files, folder, error);
    return status < 0 ? status : write_files(files, folder, error);
}
