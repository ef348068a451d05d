/*
 * unpack [REQUEST]: extracts an upload, and finds what its job needs in it: one project to grade,
 * or else all its parts. REQUEST is an unpack_request in JSON. It runs inside a sandbox, because
 * archive readers have had memory faults. It exits 0 even when it refuses the upload.
 */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/upload/rules.h"
#include "worker/programs/inspect/inspect.h"
#include "worker/programs/unpack/checkout.h"
#include "worker/programs/unpack/describe.h"
#include "worker/programs/unpack/extract.h"
#include "worker/programs/unpack/mend.h"
#include "worker/programs/unpack/parts.h"
#include "worker/programs/unpack/restore.h"

enum {
    INNER_ARCHIVE_DEPTH = 3,
    NOTE_LIMIT = 5,
};

static const char ARCHIVE_NAME[] = "\\.(zip|rar|7z|tar|tgz|txz|tar\\.(gz|xz|bz2|zst))$";

/* Each becomes a folder of its own name. Returns how many there were. */
static int extract_inner_archives(struct extraction *extraction, const GPtrArray *files,
                                  struct message *error)
{
    g_autoptr(GRegex) archive_name =
        g_regex_new(ARCHIVE_NAME, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    int count = 0;
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (!g_regex_match(archive_name, path, 0, NULL) || rename(path, UNPACK_UPLOAD) < 0)
            continue;
        struct message cause;
        if (extract_archive(extraction, UNPACK_UPLOAD, path, &cause) < 0) {
            const char *name = path + strlen(UNPACK_TREE "/");
            message_format(error->en, "%.200s, inside the upload: %s", name, cause.en);
            message_format(error->zh, "上传内容中的 %.200s：%s", name, cause.zh);
            return -1;
        }
        count++;
    }
    return count;
}

static bool has_sources(const struct survey *survey)
{
    return survey->hosts->len > 0 || survey->kernels->len > 0;
}

static bool has_parts(const struct survey *survey)
{
    g_autofree char *checkout = checkout_find(survey);
    if (checkout)
        return true;
    cleanup_list(part) parts = parts_find(survey);
    return parts.count > 0;
}

/* People zip their rar to get it past a form, so archives are opened until source turns up. */
static struct survey *search_tree(struct extraction *extraction,
                                  bool (*is_enough)(const struct survey *), struct message *error)
{
    for (int depth = 0;; depth++) {
        g_autoptr(Survey) survey = survey_take(UNPACK_TREE);
        if (is_enough(survey) || depth == INNER_ARCHIVE_DEPTH)
            return g_steal_pointer(&survey);
        int opened = extract_inner_archives(extraction, survey->files, error);
        if (opened <= 0)
            return opened < 0 ? NULL : g_steal_pointer(&survey);
    }
}

/* A link among the sources explains a later "No such file". Others are not worth a word. */
static void note_links(struct note_list *notes, const GPtrArray *links, const char *project)
{
    g_autofree char *prefix = g_strconcat(project, "/op_", NULL);
    for (unsigned i = 0; i < links->len && notes->count < NOTE_LIMIT; i++) {
        const char *path = links->pdata[i];
        if (!g_str_has_prefix(path, prefix))
            continue;
        struct message text;
        MESSAGE_SET(&text,
                    "%.400s is a symbolic link and was skipped. If the build needs it, put a copy "
                    "in its place.",
                    "%.400s 是符号链接，已跳过。如果编译需要它，请换成文件的副本。",
                    path + strlen(project) + 1);
        LIST_ADD(*notes, note_copy(&(struct note){{text.en, text.zh}}));
    }
}

static int move_to_project(struct extraction *extraction, const char *folder, struct message *error)
{
    extraction->host_failed = rename(folder, UNPACK_PROJECT) < 0;
    return extraction->host_failed ? FAIL_ERRNO(error, "cannot move the upload") : 0;
}

static int take_project(struct extraction *extraction, struct unpack_result *result,
                        struct message *error)
{
    g_autoptr(Survey) survey = search_tree(extraction, has_sources, error);
    const char *project = survey ? survey_pick_project(survey, error) : NULL;
    result->found = project ? describe_project(project, survey->files, error) : NULL;
    if (!result->found)
        return -1;
    if (!g_str_equal(project, survey->root))
        result->folder = g_strdup(survey_relative(survey, project));
    note_links(&result->notes, extraction->skipped_links, project);
    return move_to_project(extraction, project, error);
}

static int find_parts(const struct survey *survey, const struct unpack_request *request,
                      struct unpack_result *result, struct message *error)
{
    g_autofree char *checkout = checkout_find(survey);
    if (checkout || request->op) {
        struct part *part = checkout_part(survey, checkout ?: survey->root, request, error);
        if (part)
            LIST_ADD(result->parts, part);
        return part ? 0 : -1;
    }
    result->parts = parts_find(survey);
    parts_add_binding(survey, &result->parts);
    /* The first project names the chip. What is wrong with it is for its build to say. */
    if (survey->projects->len > 0)
        result->found = describe_project(survey->projects->pdata[0], survey->files, error);
    if (result->found)
        describe_prefer_preset_socs(result->found, survey->projects->pdata[0]);
    return 0;
}

static int take_whole(struct extraction *extraction, const struct unpack_request *request,
                      struct unpack_result *result, struct message *error)
{
    bool needs_parts = !request->is_workspace && request->kind != JOB_EXEC;
    g_autoptr(Survey) survey =
        needs_parts ? search_tree(extraction, has_parts, error) : survey_take(UNPACK_TREE);
    if (!survey)
        return -1;
    mend_scripts(survey->files);
    return find_parts(survey, request, result, error) < 0
               ? -1
               : move_to_project(extraction, UNPACK_TREE, error);
}

/* Returns the name of the folder's only entry, if that is a folder around the project. */
static char *find_wrapper(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *only = NULL;
    for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
        if (upload_skips_path(WALK_WRAPPER, name))
            continue;
        if (only || g_str_has_prefix(name, "op_"))
            return NULL;
        only = g_build_filename(folder, name, NULL);
    }
    return only && g_file_test(only, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&only) : NULL;
}

/* A workspace's commands start at its top, so that is where the project should be. */
static int take_for_import(struct extraction *extraction, struct message *error)
{
    g_autoptr(Survey) survey = search_tree(extraction, has_parts, error);
    if (!survey)
        return -1;
    mend_scripts(survey->files);
    g_autofree char *top = g_strdup(UNPACK_TREE);
    for (char *inner = find_wrapper(top); inner; inner = find_wrapper(top)) {
        g_free(top);
        top = inner;
    }
    return move_to_project(extraction, top, error);
}

static int take(struct extraction *extraction, const struct unpack_request *request,
                struct unpack_result *result, struct message *error)
{
    if (request->is_workspace) {
        extraction->host_failed = restore_workspace(error) < 0;
        return extraction->host_failed ? -1 : take_whole(extraction, request, result, error);
    }
    if (extract_archive(extraction, UNPACK_UPLOAD, UNPACK_TREE, error) < 0)
        return -1;
    if (request->kind == JOB_IMPORT)
        return take_for_import(extraction, error);
    return request->kind == JOB_SUBMIT ? take_project(extraction, result, error)
                                       : take_whole(extraction, request, result, error);
}

static int save(const char *path, const struct record_type *type, const void *record,
                struct message *error)
{
    g_autofree char *text = record_print(type, record);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, &failure)
               ? 0
               : FAIL_INTERNAL(error, "%s", failure->message);
}

static int answer(const struct unpack_request *request, struct message *error)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
    struct extraction extraction = {.skipped_links = links};
    cleanup_record(unpack_result) result = unpack_result_new();
    if (take(&extraction, request, result, error) < 0)
        phrase_set_message(&result->refusal, error);
    if (extraction.host_failed || save(UNPACK_RESULT, unpack_result_type(), result, error) < 0)
        return -1;
    if (result->refusal.en || request->kind != JOB_SUBMIT)
        return 0;
    cleanup_record(inspection) inspection = inspect_project(UNPACK_PROJECT, request->wants_marks);
    return save(UNPACK_INSPECTION, inspection_type(), inspection, error);
}

int main(int argc, char **argv)
{
    /* libarchive gives names in the locale's encoding, and none that it cannot hold. */
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *text = argc > 1 ? argv[1] : "{}";
    struct message error;
    cleanup_record(unpack_request) request =
        record_parse(unpack_request_type(), text, strlen(text), "REQUEST", &error);
    if (request && answer(request, &error) == 0)
        return EXIT_SUCCESS;
    fputs(error.en, stderr);
    return EXIT_FAILURE;
}
