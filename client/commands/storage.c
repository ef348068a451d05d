#include "common/protocol/storage.h"
#include "client/pool/exchange.h"
#include "client/terminal/prompt.h"
#include "client/terminal/table.h"
#include "client/terminal/wording.h"

static char *size_of(int64_t bytes)
{
    return g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
}

static void add_size(struct table *table, int64_t bytes)
{
    g_autofree char *size = size_of(bytes);
    table_add(table, "%s", bytes ? size : "-");
}

static const char *word_need(enum space_need need)
{
    if (need == NEED_UNFINISHED)
        return LOCALIZED("its run", "运行");
    if (need == NEED_CERTIFICATE)
        return LOCALIZED("a certificate", "证书");
    return need ? LOCALIZED("an exam's regrade", "考试重新评测") : "-";
}

static void print_jobs(struct job_files_list jobs)
{
    static const struct phrase HEADINGS[] = {
        {"Job", "作业"},
        {"Submitted", "提交时间"},
        {"Problem", "题目"},
        {"Verdict", "结果"},
        {"Upload", "上传文件"},
        {"Artifacts", "作业产物"},
        {"Upload needed for", "上传文件的用途"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (job, jobs) {
        g_autofree char *submitted = wording_of_instant(job->created_ms);
        table_add(table, "%s", job->id);
        table_add(table, "%s", submitted);
        table_add(table, "%s", job->problem ?: job_kind_name(job->kind) ?: "-");
        table_add(table, "%s", job->verdict ? verdict_word(job->verdict) : "-");
        add_size(table, job->upload_bytes);
        add_size(table, job->artifact_bytes);
        table_add(table, "%s", word_need(job->need));
    }
    table_print(table, stdout, "");
    terminal_print(stdout, "\n");
}

static void print_workspaces(struct workspace_summary_list workspaces)
{
    static const struct phrase HEADINGS[] = {
        {"Workspace", "工作区"}, {"Name", "名称"}, {"Size", "大小"}};
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (workspace, workspaces) {
        table_add(table, "%s", workspace->id);
        table_add(table, "%s", workspace->name);
        add_size(table, workspace->bytes);
    }
    table_print(table, stdout, "");
    terminal_print(stdout, "\n");
}

static void print_storage(const struct storage *storage)
{
    if (storage->jobs.count > 0)
        print_jobs(storage->jobs);
    if (storage->workspaces.count > 0)
        print_workspaces(storage->workspaces);
    g_autofree char *used = size_of(storage->used_bytes);
    g_autofree char *limit = size_of(storage->limit_bytes.value);
    terminal_print(stdout, LOCALIZED("%s keeps %s. The limit: %s.\n", "%s 已使用 %s，上限：%s。\n"),
                   storage->user, used,
                   storage->limit_bytes.is_set ? limit : LOCALIZED("none", "不限"));
}

static int list(const struct invocation *invocation, struct message *error)
{
    cleanup_record(storage_query) query = storage_query_new();
    int status = invocation_fill(invocation, storage_query, query, error);
    if (status < 0)
        return status;
    g_autofree char *path = api_path_with("/storage", storage_query, query);
    return exchange_tell(invocation, storage, "GET", path, NULL, print_storage, error);
}

static void print_freed(const struct freed_space *outcome)
{
    g_autofree char *freed = size_of(outcome->freed_bytes);
    g_autofree char *used = size_of(outcome->used_bytes);
    terminal_print(stdout, LOCALIZED("Freed %s. Still kept: %s.\n", "已释放 %s，仍占用 %s。\n"),
                   freed, used);
}

static int free_space(const struct invocation *invocation, struct message *error)
{
    const char *workspace = invocation_option(invocation, "workspace");
    bool takes_all = invocation_option(invocation, "all-jobs");
    bool takes_attempts = invocation_option(invocation, "attempts");
    int job_count = (int)g_strv_length(invocation->arguments);
    if (job_count == 0 && !workspace && !takes_all)
        return FAIL_USAGE(error, "Name some jobs, or give --all-jobs or --workspace.",
                          "请指定作业，或使用 --all-jobs 或 --workspace。");
    if (!prompt_agrees(
            takes_attempts
                ? LOCALIZED(
                      "The files go for good, and attempts without their uploads cannot be regraded. Delete them?",
                      "文件将被永久删除，没有上传文件的考试提交将无法重新评测。确定删除吗？")
                : LOCALIZED("The files go for good. Delete them?",
                            "文件将被永久删除。确定删除吗？")))
        return FAIL(error, "Nothing was deleted.", "未删除任何内容。");
    struct freeing_terms terms = {{(const char **)invocation->arguments, job_count},
                                  {&workspace, workspace != NULL},
                                  takes_all,
                                  takes_attempts};
    struct subject_query owner = {invocation_option(invocation, "user")};
    g_autofree char *path = api_path_with("/storage/free", subject_query, &owner);
    return exchange_tell(invocation, freed_space, "POST", path, freeing_terms_to_json(&terms),
                         print_freed, error);
}

static const struct option OWNER_OPTIONS[] = {
    {"user", "NAME", {"Someone else's, for staff", "针对其他用户（仅限教师和管理员）"}},
    {0},
};

static const struct option LIST_OPTIONS[] = {
    {"limit", "N", {"How many jobs to list; 50 by default", "列出的作业个数，默认为 50"}},
    {0},
};

static const struct option FREE_OPTIONS[] = {
    {"all-jobs",
     NULL,
     {"The files of every finished job, but for what exams need",
      "所有已结束作业的文件，考试所需的除外"}},
    {"attempts",
     NULL,
     {"Also the uploads of attempts at exams, which then cannot be regraded",
      "同时删除考试提交的上传文件，之后无法重新评测"}},
    {"workspace", "ID", {"This workspace, with all its files", "删除此工作区及其全部文件"}},
    {0},
};

const struct command STORAGE_LIST_COMMAND = {
    .name = "storage list",
    .arguments = "",
    .summary = {"Show what takes up your space, largest first",
                "查看存储空间的占用情况，最大的在前"},
    .options = LIST_OPTIONS,
    .shared_options = OWNER_OPTIONS,
    .run = list,
};

const struct command STORAGE_FREE_COMMAND = {
    .name = "storage free",
    .arguments = "[JOB]...",
    .summary = {"Delete jobs' uploads and artifacts. Results and logs stay.",
                "删除作业的上传文件和产物，保留结果和日志"},
    .options = FREE_OPTIONS,
    .shared_options = OWNER_OPTIONS,
    .run = free_space,
};
