#include "client/command_line/invocation.h"
#include "client/jobs/artifacts.h"

static void print_files(const cJSON *document)
{
    terminal_print(stdout, LOCALIZED("Wrote into %s:\n", "已写入 %s：\n"),
                   json_string(document, "folder", ""));
    const cJSON *path;
    cJSON_ArrayForEach (path, json_member(document, "files"))
        terminal_print(stdout, "  %s\n", path->valuestring);
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    const char *folder = invocation_option(invocation, "output") ?: id;
    int status = artifacts_check_folder(folder, error);
    if (status < 0)
        return status;
    g_autoptr(cJSON) document = cJSON_CreateObject();
    json_set_text(document, "id", id);
    json_set_text(document, "folder", folder);
    g_autoptr(Api) api = api_open(error);
    if (!api ||
        artifacts_download(api, id, folder, cJSON_AddArrayToObject(document, "files"), error) < 0)
        return -1;
    invocation_print(invocation, document, print_files);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"output",
     "DIR",
     {"A new or empty folder; by default the job's id", "新的或空的文件夹，默认为作业编号"}},
    {0},
};

const struct command DOWNLOAD_COMMAND = {
    .name = "download",
    .arguments = "ID",
    .summary = {"Fetch the files that a job wrote", "下载作业写入的文件"},
    .options = OPTIONS,
    .run = run,
};
