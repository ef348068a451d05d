/*
 * unpack [KIND [upload|workspace [OPERATOR [--unit]]]]: extracts an upload, and finds what a job of
 * that kind needs in it: one project to grade, or else all its parts. It runs inside a sandbox,
 * because archive readers have had memory faults. It exits 0 even when it refuses the upload.
 */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/json.h"
#include "common/upload/rules.h"
#include "worker/programs/unpack/checkout.h"
#include "worker/programs/unpack/describe.h"
#include "worker/programs/unpack/extract.h"
#include "worker/programs/unpack/layout.h"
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
    g_autoptr(cJSON) parts = checkout ? NULL : parts_find(survey);
    return checkout || parts->child != NULL;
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
static cJSON *note_links(const GPtrArray *links, const char *project)
{
    cJSON *notes = cJSON_CreateArray();
    g_autofree char *prefix = g_strconcat(project, "/op_", NULL);
    for (unsigned i = 0; i < links->len && cJSON_GetArraySize(notes) < NOTE_LIMIT; i++) {
        const char *path = links->pdata[i];
        if (!g_str_has_prefix(path, prefix))
            continue;
        struct message text;
        MESSAGE_SET(&text,
                    "%.400s is a symbolic link and was skipped. If the build needs it, put a copy "
                    "in its place.",
                    "%.400s 是符号链接，已跳过。如果编译需要它，请换成文件的副本。",
                    path + strlen(project) + 1);
        cJSON *note = cJSON_CreateObject();
        message_add_to_json(note, "message", &text);
        cJSON_AddItemToArray(notes, note);
    }
    return notes;
}

static int take_project(struct extraction *extraction, cJSON *result, struct message *error)
{
    g_autoptr(Survey) survey = search_tree(extraction, has_sources, error);
    const char *project = survey ? survey_pick_project(survey, error) : NULL;
    cJSON *found = project ? describe_project(project, survey->files, error) : NULL;
    if (!found)
        return -1;
    json_set(result, "found", found);
    if (!g_str_equal(project, survey->root))
        json_set_text(result, "folder", survey_relative(survey, project));
    json_set(result, "notes", note_links(extraction->skipped_links, project));
    extraction->host_failed = rename(project, UNPACK_PROJECT) < 0;
    return extraction->host_failed ? FAIL_ERRNO(error, "cannot move the project") : 0;
}

/* The first project names the chip. What is wrong with it is for its build to say. */
static int find_parts(const struct survey *survey, const cJSON *request, cJSON *result,
                      struct message *error)
{
    g_autofree char *checkout = checkout_find(survey);
    bool is_checkout = checkout || json_string(request, "op", NULL);
    cJSON *parts = is_checkout
                       ? checkout_parts(survey, checkout ? checkout : survey->root, request, error)
                       : parts_find(survey);
    if (!parts)
        return -1;
    if (!is_checkout)
        parts_add_binding(survey, parts);
    json_set(result, "parts", parts);
    cJSON *found = survey->projects->len && !is_checkout
                       ? describe_project(survey->projects->pdata[0], survey->files, error)
                       : NULL;
    if (found)
        describe_prefer_preset_socs(found, survey->projects->pdata[0]);
    json_set(result, "found", found ? found : cJSON_CreateObject());
    return 0;
}

static int take_whole(struct extraction *extraction, const cJSON *request, bool needs_parts,
                      cJSON *result, struct message *error)
{
    g_autoptr(Survey) survey =
        needs_parts ? search_tree(extraction, has_parts, error) : survey_take(UNPACK_TREE);
    if (!survey)
        return -1;
    mend_scripts(survey->files);
    if (find_parts(survey, request, result, error) < 0)
        return -1;
    extraction->host_failed = rename(UNPACK_TREE, UNPACK_PROJECT) < 0;
    return extraction->host_failed ? FAIL_ERRNO(error, "cannot move the upload") : 0;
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
static int take_for_import(struct extraction *extraction, cJSON *result, struct message *error)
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
    json_set(result, "found", cJSON_CreateObject());
    extraction->host_failed = rename(top, UNPACK_PROJECT) < 0;
    return extraction->host_failed ? FAIL_ERRNO(error, "cannot move the upload") : 0;
}

static int take_workspace(struct extraction *extraction, const cJSON *request, cJSON *result,
                          struct message *error)
{
    extraction->host_failed = restore_workspace(error) < 0;
    return extraction->host_failed ? -1 : take_whole(extraction, request, false, result, error);
}

static int take(struct extraction *extraction, const cJSON *request, cJSON *result,
                struct message *error)
{
    const char *kind = json_string(request, "kind", "");
    if (extract_archive(extraction, UNPACK_UPLOAD, UNPACK_TREE, error) < 0)
        return -1;
    if (g_str_equal(kind, "import"))
        return take_for_import(extraction, result, error);
    if (g_str_equal(kind, "submit"))
        return take_project(extraction, result, error);
    return take_whole(extraction, request, !g_str_equal(kind, "exec"), result, error);
}

static cJSON *read_request(int argc, char **argv)
{
    cJSON *request = cJSON_CreateObject();
    json_set_text(request, "kind", argc > 1 ? argv[1] : "submit");
    json_set_text(request, "op", argc > 3 ? argv[3] : NULL);
    cJSON_AddBoolToObject(request, "unit", argc > 4);
    return request;
}

int main(int argc, char **argv)
{
    /* libarchive gives names in the locale's encoding, and none that it cannot hold. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
    struct extraction extraction = {.skipped_links = links};
    g_autoptr(cJSON) result = cJSON_CreateObject();
    struct message error;
    g_autoptr(cJSON) request = read_request(argc, argv);
    int status = argc > 2 && g_str_equal(argv[2], "workspace")
                     ? take_workspace(&extraction, request, result, &error)
                     : take(&extraction, request, result, &error);
    if (status < 0)
        message_add_to_json(result, "refusal", &error);
    if (extraction.host_failed) {
        fputs(error.en, stderr);
        return EXIT_FAILURE;
    }
    g_autofree char *text = json_print(result);
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(UNPACK_RESULT, text, -1, G_FILE_SET_CONTENTS_NONE, 0644,
                                  &failure)) {
        fputs(failure->message, stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
