#include "worker/audit.h"

#include <string.h>

#include "worker/code.h"
#include "worker/disassembly.h"
#include "worker/ending.h"
#include "worker/finding.h"
#include "worker/package_cache.h"

#define KERNELS "customize/op_impl/ai_core/tbe/kernel/"

enum {
    LISTING_LIMIT_BYTES = 64 << 20,
};

/* Beside the model, these are what the compiler or the toolkit's own headers call unasked. */
static const char ALLOWED_IMPORT[] =
    "^(?:npu_\\w+|npupool::.*|mem(?:cpy|move|set|cmp)|sqrtf?|printf|puts|putchar|"
    "__[a-z]+[sdtxhb][fic]\\d?|__(?:stack_chk|cxa_guard)_\\w+|__cxa_(?:finalize|atexit|pure_virtual)|"
    "__gxx_personality_v0|__gmon_start__|__getauxval|__assert_fail|_ITM_\\w+|_Unwind_Resume|"
    "std::terminate\\(\\)|std::ios_base::Init::.*|vtable for __cxxabiv1::.*|operator delete\\(.*)$";
/* The toolkit's headers may call these. A kernel that does so itself is choosing its verdict. */
static const char TOOLKITS_OWN[] = "^npu_(?:report_unsupported|launch|prefer_soc|global_\\w+)$";
/* The compiler puts the initialisers of all globals in these, and calls them from there. */
static const char INITIALISER[] = "^(?:_GLOBAL__sub_I|__static_initialization_and_destruction)_";

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static int refuse(struct job *job, struct code_place place, struct message *reason)
{
    cJSON *finding = finding_new("compile", "error", reason);
    if (place.source)
        source_mark_finding(place.source, place.line, finding);
    finding_summarize(finding, reason);
    job_add_finding(job, finding);
    return job_fail(job, VERDICT_COMPILE_ERROR, reason);
}

static int refuse_forbidden(struct job *job, struct code_place place, const char *name,
                            struct message *error)
{
    MESSAGE_SET(error, "This problem forbids the built-in %s. Compute it with other calls.",
                "本题禁止使用内置的 %s，请用其他接口实现。", name);
    return refuse(job, place, error);
}

/* A function or macro of the learner's own may have the name, as the method `Sinh` often does. */
static bool is_defined_by_learner(const GPtrArray *sources, const char *name)
{
    g_autofree char *definition = g_strdup_printf(
        "\\b(?!(?:return|else|do)\\b)\\w+[\\s*&]+%s\\s*\\([^;{}]*\\)[\\s\\w]*\\{|#\\s*define\\s+%s\\b",
        name, name);
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *code = code_without_comments(source_text(sources->pdata[i]));
        if (matches(definition, code))
            return true;
    }
    return false;
}

/* Returns the line of the first call in the source, or 0. Strings are matched only to be skipped.
 */
static gint64 find_call(const struct source *source, const char *name, bool must_be_qualified)
{
    g_autofree char *pattern = g_strdup_printf(
        "\"(?:[^\"\\\\\\n]|\\\\.)*+\"(*SKIP)(*FAIL)|(?<![\\w.>:])(?:(?:::)?AscendC\\s*::\\s*)%s%s\\s*[(<]",
        must_be_qualified ? "" : "?", name);
    g_autofree char *code = code_without_comments(source_text(source));
    g_autoptr(GMatchInfo) match = code_search(pattern, code);
    int start;
    if (!g_match_info_matches(match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return 0;
    gint64 line = 1;
    for (int i = 0; i < start; i++)
        line += source_text(source)[i] == '\n';
    return line;
}

int audit_sources(struct job *job, struct message *error)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, json_member(job->problem, "forbidden_calls")) {
        bool is_own = is_defined_by_learner(job->sources, name->valuestring);
        for (guint i = 0; i < job->sources->len; i++) {
            const struct source *source = job->sources->pdata[i];
            gint64 line = source_is_host(source) ? 0 : find_call(source, name->valuestring, is_own);
            if (line > 0)
                return refuse_forbidden(job, (struct code_place){source, line}, name->valuestring,
                                        error);
        }
    }
    return 0;
}

/* Climbs from a function through its callers, until one of them is the learner's. */
static struct code_place find_use(const struct disassembly *code, const char *name)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (bool has_grown = g_hash_table_add(wanted, (void *)name); has_grown;) {
        has_grown = false;
        for (guint i = 0; i < code->calls->len; i++) {
            const struct code_call *call = &g_array_index(code->calls, struct code_call, i);
            if (!g_hash_table_contains(wanted, call->callee))
                continue;
            if (call->place.source)
                return call->place;
            has_grown |= g_hash_table_add(wanted, (void *)call->caller);
        }
    }
    return (struct code_place){0};
}

static int refuse_host_call(struct job *job, struct code_place place, const char *name,
                            struct message *error)
{
    MESSAGE_SET(error,
                "The kernel calls %s, which only the host has, so a card's compiler would refuse "
                "it. Use the Ascend C API.",
                "核函数调用了只有 Host 侧才有的 %s，卡上的编译器不会接受。请改用 Ascend C 接口。",
                name);
    return refuse(job, place, error);
}

static int check_imports(struct job *job, const struct disassembly *code, struct message *error)
{
    g_autoptr(GRegex) allowed = g_regex_new(ALLOWED_IMPORT, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < code->imports->len; i++) {
        const char *name = code->imports->pdata[i];
        if (!g_regex_match(allowed, name, 0, NULL))
            return refuse_host_call(job, find_use(code, name), name, error);
    }
    return 0;
}

/* The compiled code also shows the calls that macros and aliases hide in the sources. */
static const char *find_forbidden_name(const struct job *job, const char *callee)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, json_member(job->problem, "forbidden_calls")) {
        g_autofree char *pattern = g_strdup_printf("(?:^| )AscendC::%s[<(]", name->valuestring);
        if (strstr(callee, name->valuestring) && matches(pattern, callee))
            return name->valuestring;
    }
    return NULL;
}

static int check_call(struct job *job, const struct code_call *call, struct message *error)
{
    if (g_str_equal(call->callee, DISASSEMBLY_SYSTEM_CALL)) {
        MESSAGE_SET(error,
                    "The kernel makes a system call, and an AI core has no operating system.",
                    "核函数发起了系统调用，但 AI Core 上没有操作系统。");
        return refuse(job, call->place, error);
    }
    if (!call->place.source)
        return 0;
    if (g_str_has_prefix(call->callee, "npu_") && matches(TOOLKITS_OWN, call->callee))
        return refuse_host_call(job, call->place, call->callee, error);
    const char *forbidden = find_forbidden_name(job, call->callee);
    return forbidden ? refuse_forbidden(job, call->place, forbidden, error) : 0;
}

/* Returns the names of the functions that loading calls, directly or from an initialiser. */
static GHashTable *list_load_time_functions(const struct disassembly *code)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < code->functions->len; i++) {
        const struct code_function *function =
            &g_array_index(code->functions, struct code_function, i);
        for (guint j = 0; j < code->load_entries->len; j++)
            if (g_array_index(code->load_entries, guint64, j) == function->address)
                g_hash_table_add(names, (void *)function->name);
    }
    for (guint i = 0; i < code->calls->len; i++) {
        const struct code_call *call = &g_array_index(code->calls, struct code_call, i);
        if (call->caller[0] == '_' && matches(INITIALISER, call->caller))
            g_hash_table_add(names, (void *)call->callee);
    }
    return names;
}

static int check_load_time(struct job *job, const struct disassembly *code, struct message *error)
{
    g_autoptr(GHashTable) names = list_load_time_functions(code);
    for (guint i = 0; i < code->functions->len; i++) {
        const struct code_function *function =
            &g_array_index(code->functions, struct code_function, i);
        if (!function->place.source || !g_hash_table_contains(names, function->name) ||
            matches(INITIALISER, function->name))
            continue;
        MESSAGE_SET(error,
                    "%.200s runs when the kernel is loaded, and a card runs nothing then. Make the "
                    "global constexpr, or move the work into the kernel.",
                    "%.200s 会在加载核函数时运行，而卡上此时不执行任何代码。请把全局变量改为 "
                    "constexpr，或把这部分工作移到核函数内。",
                    function->name);
        return refuse(job, function->place, error);
    }
    return 0;
}

static int disassemble(struct job *job, const char *name, GString *listing, struct message *error)
{
    g_autofree char *path = g_build_filename(JOB_VENDORS, name, NULL);
    const struct sandbox_mount package = {scratch_path(job->package->scratch, PACKAGE_VENDORS),
                                          JOB_VENDORS, SANDBOX_READ_ONLY};
    const struct job_command command = {
        .argv = (const char *const[]){(JOB_LIBEXEC "/disassemble.sh"), path, NULL},
        .mounts = &package,
        .mount_count = 1,
        .limits = {.output_bytes = LISTING_LIMIT_BYTES},
        .quiet = true,
        .output = listing,
    };
    struct sandbox_usage usage;
    if (job_run(job, &command, &usage, error) < 0)
        return -1;
    if (ending_is_limit(&usage)) {
        struct sandbox_limits limits = job_limits(&command);
        struct ending_subject subject = {"The check of the kernel", "核函数检查"};
        return job_fail(job, ending_explain(&usage, &limits, subject, error), error);
    }
    if (!ending_is_success(&usage))
        return FAIL_INTERNAL(error, "objdump cannot read %s: %.300s", name, listing->str);
    package_keep_listing(job->package, name, listing);
    return 0;
}

static int audit_library(struct job *job, const char *name, struct message *error)
{
    const char *kept = package_find_listing(job->package, name);
    g_autoptr(GString) listing = g_string_new(kept);
    if (!kept && disassemble(job, name, listing, error) < 0)
        return -1;
    g_autoptr(Disassembly) code = disassembly_parse(listing->str, job->sources);
    for (guint i = 0; i < code->calls->len; i++)
        if (check_call(job, &g_array_index(code->calls, struct code_call, i), error) < 0)
            return -1;
    return check_imports(job, code, error) < 0 ? -1 : check_load_time(job, code, error);
}

int audit_package(struct job *job, struct message *error)
{
    g_auto(GStrv) paths = scratch_list(job->package->scratch, PACKAGE_VENDORS, error);
    if (!paths)
        return -1;
    for (char **path = paths; *path; path++)
        if (g_str_has_prefix(*path, KERNELS) && audit_library(job, *path, error) < 0)
            return -1;
    return 0;
}
