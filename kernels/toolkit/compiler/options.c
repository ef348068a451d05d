#include "kernels/toolkit/compiler/options.h"

#include <string.h>

#include "kernels/toolkit/compiler/socs.h"

#define TAKES_VALUE                                                                                \
    "-[oxIDULluz]|-M[FTQ]|-i(nclude|macros|system|quote|dirafter)|-Xlinker|-mllvm|--instead-of|"   \
    "--npu-(arch|soc)"
/* These steer the vendor's code generator, or name warnings that g++ may not know. */
#define IS_DROPPED                                                                                 \
    "(--cce-|--asc-|-fcce-|-Xhost-|-Xaicore-|--run-mode=|--gcc-toolchain=).*|-mllvm|"              \
    "--sanitizer|--enable-simt|"                                                                   \
    "-forward-options-to-host-compiler|-W(?!no-|[lap],|all$|extra$).+"
/* Compiling takes longer than running, no side reads all the code, and the headers need C++17. */
#define IS_DROPPED_FOR_KERNELS "-O.*|-Wall|-Wextra|-std=(c|gnu)\\+\\+(98|03|0x|11|1y|14)"

struct parser {
    struct options *options;
    const char *architecture, *chip;
    const char *language;       /* Of the files that follow, if -x gave one. */
    bool replaces_cxx_compiler; /* CMake takes the sources for C++, and may say so with -x. */
};

static bool matches(const char *pattern, const char *word)
{
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);
    return g_regex_match_simple(whole, word, G_REGEX_RAW, 0);
}

/* Returns the value of `NAME VALUE`, `NAME=VALUE` or `-nVALUE`, or NULL for another option. */
static const char *value_of(const char *name, const char *word, const char *next)
{
    if (!g_str_has_prefix(word, name))
        return NULL;
    const char *rest = word + strlen(name);
    if (!*rest)
        return next;
    return name[1] != '-' ? rest : *rest == '=' ? rest + 1 : NULL;
}

static bool read_setting(struct parser *parser, const char *word, const char *next)
{
    const struct {
        const char *name;
        const char **value;
    } settings[] = {
        {"-o", &parser->options->output},
        {"-x", &parser->language},
        {"--npu-arch", &parser->architecture},
        {"--cce-aicore-arch", &parser->architecture},
        {"--npu-soc", &parser->chip},
        {"--cce-soc-version", &parser->chip},
        {"--launcher-headers", &parser->options->launcher_folder},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *value = value_of(settings[i].name, word, next);
        if (value) {
            *settings[i].value = value;
            return true;
        }
    }
    return false;
}

static void add_input(struct parser *parser, const char *path)
{
    bool is_device_language =
        parser->replaces_cxx_compiler || (parser->language && matches("asc|cce", parser->language));
    g_ptr_array_add(parser->options->inputs, (char *)path);
    if (matches(".*\\.(asc|cce)", path) ||
        (is_device_language && !matches(".*\\.(o|a|so[.0-9]*)", path)))
        g_ptr_array_add(parser->options->device_sources, (char *)path);
}

static void add_words(GPtrArray *list, const char *word, const char *value)
{
    g_ptr_array_add(list, (char *)word);
    if (value)
        g_ptr_array_add(list, (char *)value);
}

static void read_option(struct parser *parser, const char *word, const char *value)
{
    struct options *options = parser->options;
    if (read_setting(parser, word, value))
        return;
    if (g_str_equal(word, "--instead-of")) {
        parser->replaces_cxx_compiler = true;
    } else if (matches("--cce-auto-sync(=.*)?", word)) {
        options->syncs_manually = g_str_has_suffix(word, "=off");
    } else if (matches("-lib|--cce-build-static-lib", word)) {
        options->product = PRODUCT_ARCHIVE;
    } else if (matches("-c|-dc|-S|-fsyntax-only", word)) {
        options->product = PRODUCT_OBJECT;
        add_words(options->flags, g_str_equal(word, "-dc") ? "-c" : word, NULL);
    } else if (g_str_equal(word, "--run-mode=cpu")) {
        options->is_lenient = true;
    } else if (matches("-l.*|-Wl,.*|-Xlinker", word)) {
        add_words(options->inputs, word, value);
    } else if (!matches(IS_DROPPED, word)) {
        add_words(options->flags, word, value);
    }
}

static int find_soc(const struct soc **soc, const char *spelling, struct message *error)
{
    *soc = spelling ? socs_find(spelling) : NULL;
    if (spelling && !*soc)
        return FAIL(error,
                    "There is no chip '%s'. Give one such as Ascend910B1, or an architecture such "
                    "as dav-2201.",
                    "没有名为“%s”的芯片。请填写芯片型号（如 Ascend910B1）或架构（如 dav-2201）。",
                    spelling);
    return 0;
}

/* The architecture wins where the two disagree. */
static int choose_soc(const struct parser *parser, struct message *error)
{
    struct options *options = parser->options;
    const struct soc *architecture, *chip;
    if (find_soc(&architecture, parser->architecture, error) < 0 ||
        find_soc(&chip, parser->chip, error) < 0)
        return -1;
    if (chip && (!architecture || architecture->family->core == chip->family->core)) {
        options->soc = chip;
        options->built_for = socs_built_for(parser->chip);
    } else if (architecture) {
        options->soc = architecture;
        options->built_for = architecture->family->name;
    } else {
        options->soc = socs_default();
    }
    return 0;
}

int options_parse(struct options *options, char *const *words, struct message *error)
{
    *options = (struct options){
        .flags = g_ptr_array_new(),
        .inputs = g_ptr_array_new(),
        .device_sources = g_ptr_array_new(),
    };
    struct parser parser = {.options = options};
    for (; *words; words++) {
        const char *word = *words;
        bool takes_value = matches(TAKES_VALUE, word);
        if (takes_value && !*++words)
            return FAIL(error, "%s needs a value.", "%s 缺少取值。", word);
        if (word[0] == '-')
            read_option(&parser, word, takes_value ? *words : NULL);
        else
            add_input(&parser, word);
    }
    for (guint i = options->flags->len; i > 0 && options->device_sources->len > 0; i--)
        if (matches(IS_DROPPED_FOR_KERNELS, options->flags->pdata[i - 1]))
            g_ptr_array_remove_index(options->flags, i - 1);
    if (options->inputs->len == 0)
        return FAIL(error, "There are no input files.", "没有输入文件。");
    if (options->product == PRODUCT_ARCHIVE && !options->output)
        return FAIL(error, "Name the static library with -o.", "请用 -o 指定静态库的文件名。");
    return choose_soc(&parser, error);
}

void options_clear(struct options *options)
{
    g_ptr_array_unref(options->flags);
    g_ptr_array_unref(options->inputs);
    g_ptr_array_unref(options->device_sources);
}
