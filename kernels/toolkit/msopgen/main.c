/* msopgen gen: writes a framework project from a JSON definition. */
#include <getopt.h>
#include <stdio.h>

#include "common/protocol/soc.h"
#include "kernels/toolkit/msopgen/declarations.h"
#include "kernels/toolkit/source/files.h"
#include "kernels/toolkit/source/names.h"

#define USAGE                                                                                      \
    "msopgen gen -i FILE.json -c ai_core-SOC[,…] [-lan cpp] [-out FOLDER] [-op NAME] [-m 0|1] [-f FRAMEWORK]\n"

enum {
    EXIT_REFUSED = 1,
    EXIT_USAGE = 2,
};

struct options {
    const char *input, *compute_units, *language, *output, *op_type;
    bool adds_to_project;
};

/* Nothing is written until every file is known, so a bad definition leaves no half of a project. */
struct project {
    const struct options *options;
    GString *compute_units, *configs;
    GHashTable *files; /* Texts by path. */
};

static int parse_options(int argc, char **argv, struct options *options)
{
    static const struct option NAMES[] = {
        {"input", required_argument, NULL, 'i'},     {"compute_unit", required_argument, NULL, 'c'},
        {"language", required_argument, NULL, 'l'},  {"output", required_argument, NULL, 'o'},
        {"operator", required_argument, NULL, 'p'},  {"mode", required_argument, NULL, 'm'},
        {"framework", required_argument, NULL, 'f'}, {0},
    };
    *options = (struct options){.language = "cpp", .output = "."};
    for (;;) {
        int letter = getopt_long_only(argc, argv, "i:c:m:f:", NAMES, NULL);
        if (letter == -1)
            break;
        if (letter == 'i')
            options->input = optarg;
        else if (letter == 'c')
            options->compute_units = optarg;
        else if (letter == 'l')
            options->language = optarg;
        else if (letter == 'o')
            options->output = optarg;
        else if (letter == 'p')
            options->op_type = optarg;
        else if (letter == 'm')
            options->adds_to_project = g_str_equal(optarg, "1");
        else if (letter != 'f') /* A framework's plugin matters only in a graph. */
            return -1;
    }
    bool is_gen = optind == argc - 1 && g_str_equal(argv[optind], "gen");
    return is_gen && options->input && options->compute_units && *options->compute_units ? 0 : -1;
}

static int read_compute_units(struct project *project, struct message *error)
{
    g_auto(GStrv) units = g_strsplit(project->options->compute_units, ",", 0);
    for (char **unit = units; *unit; unit++) {
        const struct soc *soc = soc_find(g_strstrip(*unit));
        if (!soc)
            return FAIL(error, "\"%s\" is no known chip. Try ai_core-Ascend910B1.",
                        "无法识别芯片型号“%s”，可以试试 ai_core-Ascend910B1。", *unit);
        g_string_append_printf(project->compute_units, "%s%s", unit > units ? ";" : "",
                               soc->family->name);
        g_string_append_printf(project->configs, "        this->AICore().AddConfig(\"%s\");\n",
                               soc->family->name);
    }
    return 0;
}

static int add_file(struct project *project, const char *name, const char *template,
                    const char *const *replacements, struct message *error)
{
    g_autofree char *path = g_build_filename(project->options->output, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return FAIL(error,
                    "%s exists already. Choose another folder, or add a new operator with -m 1.",
                    "%s 已存在。请换一个目录，或用 -m 1 添加新的算子。", path);
    char *text = template_fill(template, replacements, error);
    if (!text)
        return -1;
    g_hash_table_insert(project->files, g_steal_pointer(&path), text);
    return 0;
}

static int add_operator(struct project *project, const struct operator_definition *definition,
                        struct message *error)
{
    g_autoptr(GString) statements = g_string_new(NULL);
    g_autoptr(GString) parameters = g_string_new(NULL);
    if (declarations_print(definition, statements, parameters, error) < 0)
        return -1;
    const char *op_type = definition->op;
    g_autofree char *file = name_to_snake_case(op_type);
    const char *replacements[] = {"OP",           op_type,         "FILE",    file,
                                  "PARAMETERS",   parameters->str, "CONFIGS", project->configs->str,
                                  "DECLARATIONS", statements->str, NULL};
    g_autofree char *host = g_strdup_printf("op_host/%s.cpp", file);
    g_autofree char *tiling = g_strdup_printf("op_host/%s_tiling.h", file);
    g_autofree char *kernel = g_strdup_printf("op_kernel/%s.cpp", file);
    if (add_file(project, host, "scaffold/op_host/host.cpp.in", replacements, error) < 0 ||
        add_file(project, tiling, "scaffold/op_host/tiling.h.in", replacements, error) < 0)
        return -1;
    return add_file(project, kernel, "scaffold/op_kernel/kernel.cpp.in", replacements, error);
}

static int add_operators(struct project *project, struct message *error)
{
    const struct options *options = project->options;
    g_autoptr(cJSON) entries = json_read_file(options->input, error);
    if (!entries)
        return -1;
    for (cJSON *entry = cJSON_IsArray(entries) ? entries->child : entries; entry;
         entry = entry->next) {
        cleanup_record(operator_definition) definition = declarations_read(entry);
        bool is_wanted = !options->op_type || g_str_equal(options->op_type, definition->op);
        if (is_wanted && add_operator(project, definition, error) < 0)
            return -1;
    }
    if (g_hash_table_size(project->files) == 0)
        return FAIL(error, "%s defines no such operator.", "%s 中没有所需的算子定义。",
                    options->input);
    return 0;
}

static int add_build_files(struct project *project, struct message *error)
{
    const char *replacements[] = {"COMPUTE_UNITS", project->compute_units->str, NULL};
    if (add_file(project, "build.sh", "scaffold/build.sh", replacements, error) < 0 ||
        add_file(project, "CMakePresets.json", "scaffold/CMakePresets.json.in", replacements,
                 error) < 0)
        return -1;
    return add_file(project, "op_kernel/CMakeLists.txt", "scaffold/op_kernel/CMakeLists.txt.in",
                    replacements, error);
}

static int generate(const struct options *options, struct message *error)
{
    if (g_ascii_strcasecmp(options->language, "cpp") != 0)
        return FAIL(error, "only Ascend C is offered: use -lan cpp.",
                    "仅支持 Ascend C，请使用 -lan cpp。");
    g_autoptr(GString) compute_units = g_string_new(NULL);
    g_autoptr(GString) configs = g_string_new(NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct project project = {options, compute_units, configs, files};
    if (read_compute_units(&project, error) < 0 || add_operators(&project, error) < 0 ||
        (!options->adds_to_project && add_build_files(&project, error) < 0))
        return -1;

    GHashTableIter iterator;
    void *path, *text;
    for (g_hash_table_iter_init(&iterator, files); g_hash_table_iter_next(&iterator, &path, &text);)
        if (file_write(path, text, g_str_has_suffix(path, ".sh") ? 0777 : 0666, error) < 0)
            return -1;
    return 0;
}

int main(int argc, char **argv)
{
    struct options options;
    if (parse_options(argc, argv, &options) < 0) {
        fputs(LOCALIZED("usage: " USAGE, "用法：" USAGE), stderr);
        return EXIT_USAGE;
    }
    struct message error;
    if (generate(&options, &error) < 0) {
        fprintf(stderr, "msopgen: %s\n", message_localized(&error));
        return EXIT_REFUSED;
    }
    return 0;
}
