#include "worker/programs/unpack/parts.h"

#include <string.h>

#include "worker/programs/unpack/pass_pattern.h"
#include "worker/source/code.h"

enum {
    /* Outweighs any nearness of two folders. */
    CALLS_OPERATOR_SCORE = 1000,
    CALLED_SCRIPT_LIMIT = 32,
};

static const char SOURCE_FILE[] = "\\.(cpp|cc|cxx|cce|asc)$";
static const char PROGRAM_FILE[] = "\\.(cpp|cc|cxx|cce|asc|h|py|sh)$";
static const char KERNEL[] = "\\b__global__\\b";
static const char MAIN[] = "\\bmain\\s*\\(";
static const char FRAMEWORK_ADAPTER[] =
    "(import|from) (torch_npu|npu_bridge|npu_device|onnx)\\b|include [<\"](torch|tensorflow)/";
static const char ACL_CALL[] = "\\bacl(Init|rtSetDevice)\\s*\\(";
static const char OPERATOR_CALL[] =
    "\\baclnn\\w{1,80}(?=GetWorkspaceSize)|\\baclop(CompileAnd)?Execute(V2)?\\b";

struct search {
    const struct survey *survey;
    struct part_list *parts;
};

static bool is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* Returns the first such text in a file of such a name, at or below the place, or NULL. */
static char *find_mention(const struct search *search, const char *place, const char *name_pattern,
                          const char *pattern)
{
    const GPtrArray *files = search->survey->files;
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        g_autofree char *text = NULL;
        if (!is_within(path, place) || !matches(name_pattern, path) ||
            strstr(path + strlen(place), "/op_kernel/") ||
            !g_file_get_contents(path, &text, NULL, NULL))
            continue;
        g_autoptr(GMatchInfo) match = code_search(pattern, text);
        if (g_match_info_matches(match))
            return g_match_info_fetch(match, 0);
    }
    return NULL;
}

static bool mentions(const struct search *search, const char *place, const char *name_pattern,
                     const char *pattern)
{
    g_autofree char *mention = find_mention(search, place, name_pattern, pattern);
    return mention != NULL;
}

static bool has_kernel(const struct search *search, const char *place)
{
    return mentions(search, place, SOURCE_FILE, KERNEL);
}

static bool is_anything(const struct search *search G_GNUC_UNUSED, const char *place G_GNUC_UNUSED)
{
    return true;
}

static bool is_kernel_program(const struct search *search, const char *place)
{
    return has_kernel(search, place) && mentions(search, place, SOURCE_FILE, MAIN);
}

static bool is_caller(const struct search *search, const char *place)
{
    return mentions(search, place, SOURCE_FILE, ACL_CALL) &&
           mentions(search, place, SOURCE_FILE, MAIN);
}

struct layout {
    const char *recipe;
    const char *marker; /* Matches the path of the file that shows it. */
    bool is_one_file;   /* Otherwise the part is that file's folder. */
    bool (*confirm)(const struct search *search, const char *place);
    bool builds, test_builds, calls_package;
};

/* Of the layouts that fit a place, the first is taken. */
static const struct layout TEST_LAYOUTS[] = {
    {"direct-script", "/run\\.sh$", false, has_kernel, .builds = true, .test_builds = true},
    {"caller-script", "/run\\.sh$", false, is_anything, .test_builds = true, .calls_package = true},
    {"direct-cmake", "/CMakeLists\\.txt$", false, is_kernel_program, .builds = true},
    {"caller-cmake", "/CMakeLists\\.txt$", false, is_caller, .test_builds = true,
     .calls_package = true},
    {"direct-file", "\\.asc$", true, is_kernel_program, .builds = true},
    {"caller-file", "\\.(cpp|cc)$", true, is_caller, .test_builds = true, .calls_package = true},
};

static struct part *add_part(struct search *search, const char *place, const char *recipe)
{
    struct part *part = part_new();
    part->path = g_strdup(survey_relative(search->survey, place));
    part->recipe = g_strdup(recipe);
    LIST_ADD(*search->parts, part);
    return part;
}

static char *place_of(const struct search *search, const struct part *part)
{
    return g_build_filename(search->survey->root, g_str_equal(part->path, ".") ? NULL : part->path,
                            NULL);
}

static bool is_in_a_test(const struct search *search, const char *place)
{
    FOR_EACH (part, *search->parts) {
        g_autofree char *test = place_of(search, part);
        if (part->tests && is_within(place, test))
            return true;
    }
    return false;
}

/* A script or CMake file above other parts only drives them, in ways tied to its author's machine.
 */
static bool is_above_a_part(const struct search *search, const char *place)
{
    FOR_EACH (part, *search->parts) {
        g_autofree char *inner = place_of(search, part);
        if (is_within(inner, place))
            return true;
    }
    return false;
}

static bool is_above_a_script(const struct search *search, const char *folder)
{
    const GPtrArray *files = search->survey->files;
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (is_within(path, folder) && matches("/.+/run\\.sh$", path + strlen(folder)))
            return true;
    }
    return false;
}

static bool calls_operator_of(const struct search *search, const char *test, const char *project)
{
    g_autofree char *host = g_build_filename(project, "op_host", NULL);
    const GPtrArray *files = search->survey->files;
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *text = NULL;
        if (!is_within(files->pdata[i], host) ||
            !g_file_get_contents(files->pdata[i], &text, NULL, NULL))
            continue;
        g_autoptr(GMatchInfo) match = code_search(CODE_OPERATOR_PATTERN, text);
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *call = name ? g_strdup_printf("aclnn%s\\b|\"%s\"", name, name) : NULL;
        if (call && mentions(search, test, PROGRAM_FILE, call))
            return true;
    }
    return false;
}

static int shared_folders(const char *first, const char *second)
{
    g_auto(GStrv) left = g_strsplit(first, "/", -1);
    g_auto(GStrv) right = g_strsplit(second, "/", -1);
    int count = 0;
    while (left[count] && g_strcmp0(left[count], right[count]) == 0)
        count++;
    return count;
}

/* A test belongs to the nearest of the projects whose operator it calls. */
static void set_package(const struct search *search, struct part *part, const char *test)
{
    const GPtrArray *projects = search->survey->projects;
    int best_score = -1;
    for (unsigned i = 0; i < projects->len; i++) {
        int score = shared_folders(test, projects->pdata[i]);
        if (projects->len > 1 && calls_operator_of(search, test, projects->pdata[i]))
            score += CALLS_OPERATOR_SCORE;
        if (score > best_score)
            part->package = i + 1;
        best_score = MAX(score, best_score);
    }
}

/* Projects keep the sample's scripts long after their run.sh has stopped calling them. */
static bool can_print_pass(const struct search *search, const char *place)
{
    g_autofree char *script_path = g_build_filename(place, "run.sh", NULL);
    g_autofree char *script = NULL;
    g_file_get_contents(script_path, &script, NULL, NULL);
    g_autoptr(GString) names = g_string_new("\\.(cpp|cc|cxx|cce|asc)$|/run\\.sh$");
    g_autoptr(GMatchInfo) call =
        code_search("(?m)^[^#\\n]*?\\b(\\w+\\.py)\\b", script ? script : "");
    for (int i = 0; i < CALLED_SCRIPT_LIMIT && g_match_info_matches(call);
         i++, g_match_info_next(call, NULL)) {
        g_autofree char *name = g_match_info_fetch(call, 1);
        g_string_append_printf(names, "|/%s$", name);
    }
    return mentions(search, place, names->str, PASS_PATTERN);
}

static void add_test(struct search *search, const char *place, const struct layout *layout)
{
    struct part *part = add_part(search, place, layout->recipe);
    part->builds = layout->builds;
    part->tests = true;
    part->test_builds = layout->test_builds;
    part->judges = can_print_pass(search, place);
    if (!layout->calls_package)
        return;
    set_package(search, part, place);
    if (search->survey->projects->len == 0)
        part->calls = find_mention(search, place, SOURCE_FILE, OPERATOR_CALL);
}

static void add_tests(struct search *search, const struct layout *layout)
{
    const GPtrArray *files = search->survey->files;
    for (unsigned i = 0; i < files->len && search->parts->count <= PARTS_LIMIT; i++) {
        const char *path = files->pdata[i];
        if (!matches(layout->marker, path))
            continue;
        g_autofree char *place = layout->is_one_file ? g_strdup(path) : g_path_get_dirname(path);
        if (!is_in_a_test(search, place) && !is_above_a_part(search, place) &&
            !is_above_a_script(search, place) && layout->confirm(search, place))
            add_test(search, place, layout);
    }
}

static bool has_kernel_outside_tests(const struct search *search, const char *place)
{
    const GPtrArray *files = search->survey->files;
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (is_within(path, place) && matches(SOURCE_FILE, path) && !is_in_a_test(search, path) &&
            has_kernel(search, path))
            return true;
    }
    return false;
}

/* Of the folders with a build file and a kernel, returns the outermost of those nearest the test.
 */
static char *find_library(const struct search *search, const char *test)
{
    const GPtrArray *files = search->survey->files;
    g_autofree char *best = NULL;
    for (unsigned i = 0; i < files->len; i++) {
        if (!matches("/(run\\.sh|CMakeLists\\.txt)$", files->pdata[i]))
            continue;
        g_autofree char *place = g_path_get_dirname(files->pdata[i]);
        int gain = best ? shared_folders(test, place) - shared_folders(test, best) : 1;
        if ((gain > 0 || (gain == 0 && is_within(best, place))) &&
            has_kernel_outside_tests(search, place)) {
            g_free(best);
            best = g_steal_pointer(&place);
        }
    }
    return g_steal_pointer(&best);
}

/* Returns the library's number among the parts, where it is added if it is new. */
static int64_t add_library(struct search *search, const char *place)
{
    int64_t number = 1;
    FOR_EACH (known, *search->parts) {
        g_autofree char *known_place = place_of(search, known);
        if (g_str_equal(known_place, place))
            return number;
        number++;
    }
    struct part *part = add_part(search, place, "library");
    part->builds = true;
    part->package = number;
    return number;
}

/* A test that has no kernel and calls no operator launches the kernels of a library. */
static void add_libraries(struct search *search)
{
    for (size_t i = 0; i < search->parts->count; i++) {
        struct part *part = search->parts->items[i];
        g_autofree char *test = place_of(search, part);
        if (part->builds || part->calls || part->package || !is_caller(search, test))
            continue;
        g_autofree char *library = find_library(search, test);
        if (library)
            part->package = add_library(search, library);
    }
}

struct part_list parts_find(const struct survey *survey)
{
    struct part_list parts = {0};
    struct search search = {survey, &parts};
    for (unsigned i = 0; i < survey->projects->len; i++) {
        struct part *part = add_part(&search, survey->projects->pdata[i], "framework");
        part->is_project = part->builds = true;
        part->package = i + 1;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(TEST_LAYOUTS); i++)
        add_tests(&search, &TEST_LAYOUTS[i]);
    add_libraries(&search);
    return parts;
}

void parts_add_binding(const struct survey *survey, struct part_list *parts)
{
    FOR_EACH (part, *parts)
        if (part->builds)
            return;
    struct search search = {survey, parts};
    /* Beside a test, TensorFlow only makes its data. */
    if (mentions(&search, survey->root, PROGRAM_FILE, FRAMEWORK_ADAPTER) ||
        (parts->count == 0 && mentions(&search, survey->root, PROGRAM_FILE, "import tensorflow")))
        add_part(&search, survey->root, "binding")->builds = true;
}
