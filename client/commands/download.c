#include "client/command_line/invocation.h"
#include "client/jobs/answers.h"
#include "client/jobs/artifacts.h"

static void print_files(const struct download_answer *answer)
{
    terminal_print(stdout, LOCALIZED("Wrote into %s:\n", "已写入 %s：\n"), answer->folder);
    FOR_EACH (path, answer->files)
        terminal_print(stdout, "  %s\n", path);
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    const char *folder = invocation_option(invocation, "output") ?: id;
    int status = artifacts_check_folder(folder, error);
    if (status < 0)
        return status;
    cleanup_list(text) files = {0};
    g_autoptr(Api) api = api_open(error);
    if (!api || artifacts_download(api, id, folder, &files, error) < 0)
        return -1;
    struct download_answer answer = {id, folder, files};
    invocation_show(invocation, download_answer, &answer, print_files);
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
