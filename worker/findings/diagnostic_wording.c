/* Says a diagnostic in Chinese too, and adds the usual fix. */
#include <string.h>

#include "kernels/toolkit/include/npupool/address_spaces.h"
#include "worker/findings/diagnostics.h"
#include "worker/source/code.h"

/* The toolkit's own assertions and deprecations read "English; Chinese". */
static const char BILINGUAL[] =
    "(?:^static.assert(?:.* requirement '.*?': |.*?(?:: |\"))|is deprecated: )([ -~]+); "
    "([^;]*?" DIAGNOSTIC_HAN_PATTERN ".*?)\"?(?: \\[-W.*)?$";

#define SPACE "__(?:gm|ubuf|cbuf|ca|cb|cc|fbuf)__"
/* A type that is quoted with an address space, and one without. Either may have an alias after it.
 */
#define IN_SPACE "'[^']*" SPACE "[^']*'(?: \\(aka '[^']*'\\))?"
#define IN_NO_SPACE "'(?![^']*" SPACE ")[^']*'(?: \\(aka '[^']*'\\))?"
#define CONVERSION(first, second) "^cannot initialize .*? of type " first " with .*? type " second
#define NO_MATCH "^no matching (?:member )?function for call to '([^'(]+)"
/* The subject has the diagnostic's text on its first line, the learner's line next, and then notes.
 */
#define ON_CODE(pattern) "^.*\\n.*?" pattern
#define WITH_NOTE(pattern) ".*\\n.*\\n(?:.*\\n)*?.*?" pattern

#define UNKNOWN_FIX_EN "Check its spelling, its namespace and the #include that declares it."
#define UNKNOWN_FIX_ZH "请检查拼写、命名空间，以及是否包含了声明它的头文件。"

/* The first that matches is taken. \1 is the first group of its pattern. */
static const struct translation {
    const char *pattern;
    const char *chinese;
    const char *fix_en, *fix_zh;
} PHRASES[] = {
    {"^.*(?:；|，|（|）|：|“|”|<U\\+(?:FF..|30..|201.)>)|^stray ", "含有非法字符",
     "Replace the Chinese punctuation with ASCII.", "请把中文标点改为英文标点。"},
    {"(?=^(?:type name requires|expected |variable declaration in condition))" ON_CODE(
         "(?:[(!=&|?]|return)\\s*(ASCEND_IS_\\w+)"),
     "\\1 不是表达式",
     "\\1 brings its own parentheses: write `if \\1 {`. In an expression, compare g_coreType with "
     "AscendC::AIC or AscendC::AIV.",
     "它自带括号，请写成 `if \\1 {`。在表达式中请把 g_coreType 与 AscendC::AIC 或 AscendC::AIV "
     "比较。"},
    {"^(?:use|missing) 'template' keyword.*? '(?:[^']*::)?(\\w+)'", "“\\1”之前缺少 template 关键字",
     "Its object's type depends on a template parameter, so write `.template \\1<...>`.",
     "该对象的类型依赖于模板参数，请写成 `.template \\1<...>`。"},
    {"^(?:missing 'typename' prior to .*?|need 'typename' before) '([^']+)'",
     "“\\1”之前缺少 typename 关键字", "Write `typename \\1`.", "请写成 `typename \\1`。"},
    {"^cannot initialize object parameter .*" SPACE "|^(?:no matching constructor|no viable "
     "overloaded '=')" WITH_NOTE("in address space"),
     "不能对 __gm__ 或 __ubuf__ 中的对象整体复制或调用成员函数",
     "An object in __gm__ or __ubuf__ memory cannot be copied whole, nor its methods called. Copy "
     "its fields one by one into a local object.",
     "请把它的字段逐个复制到局部对象中。"},
    {CONVERSION(IN_SPACE, IN_NO_SPACE) "|" CONVERSION(
         IN_NO_SPACE, IN_SPACE) "|^.*changes address space|^\\w+_cast from " IN_SPACE
                                " to " IN_NO_SPACE "|^\\w+_cast from " IN_NO_SPACE " to " IN_SPACE
                                "|^no matching" WITH_NOTE("address space '"),
     "指针或引用的地址空间不一致",
     "The address space is part of the type. Keep __gm__ (or __ubuf__) in every cast, variable and "
     "parameter, as in `(__gm__ half *)x`.",
     "地址空间是类型的一部分。每处强制转换、变量和参数都要保留 __gm__（或 __ubuf__），如 "
     "`(__gm__ half *)x`。"},
    {CONVERSION(IN_SPACE, IN_SPACE), "指针类型不符",
     "Cast the pointer and keep its address space, as in `(__gm__ half *)x`.",
     "请在保留地址空间的前提下强制转换，如 `(__gm__ half *)x`。"},
    {"^(?|.*cannot be narrowed.*? to (?:type )?|narrowing conversion .* to )'([^']+)'",
     "花括号初始化不允许窄化为 \\1",
     "Braces allow no narrowing. Write `static_cast<\\1>(...)`, and check that the value fits.",
     "请写成 `static_cast<\\1>(...)`，并确认数值不会超出范围。"},
    {"^non-const lvalue reference .* temporary|^cannot bind non-const lvalue reference|"
     "^no matching" WITH_NOTE("expects an lvalue"),
     "非 const 引用不能绑定到临时对象",
     "A temporary, such as `tensor[offset]`, cannot be bound to a `T &`. Put it in a variable "
     "first, or take it as `const T &` or by value.",
     "`tensor[offset]` 等临时对象请先存入变量，或把引用改为 `const T &` 或按值传递。"},
    {NO_MATCH WITH_NOTE("deduced conflicting types .*\\(('.*') vs\\. ('.*')\\)"),
     "调用“\\1”的参数类型不一致",
     "Its arguments must have one type, but are \\2 and \\3. Cast a scalar, as in `(half)1.0f`, or "
     "convert a tensor with Cast.",
     "\\2 与 \\3 应为同一类型。标量请强制转换，如 `(half)1.0f`；Tensor 请用 Cast 转换。"},
    {NO_MATCH, "调用“\\1”的参数个数或类型不符",
     "Compare the arguments with the candidates in the log.",
     "请对照日志中列出的候选函数检查参数。"},
    {"^(?|'([^']+)' (?:was not|has not been) declared|use of undeclared identifier '([^']+)')",
     "“\\1”未声明", UNKNOWN_FIX_EN, UNKNOWN_FIX_ZH},
    {"^(?|'([^']+)' (?:in .* )?does not name a|"
     "(?:unknown type name|no (?:template|type) named) '([^']+)')",
     "“\\1”不是已知的类型", UNKNOWN_FIX_EN, UNKNOWN_FIX_ZH},
    {"^(?|'([^']+)' is not a member of|no member named '([^']+)' in (?:the global )?namespace)",
     "找不到“\\1”", UNKNOWN_FIX_EN, UNKNOWN_FIX_ZH},
    {"^.*no member named '([^']+)'", "没有名为“\\1”的成员",
     "Check its spelling, and the object's type.", "请检查拼写和对象的类型。"},
    {"^'[^']+' is not a namespace-name|^expected namespace name|^no namespace named",
     "找不到命名空间", UNKNOWN_FIX_EN, UNKNOWN_FIX_ZH},
    {"^(?|(\\S+): No such file or directory|'([^']+)' file not found)", "找不到头文件 \\1",
     "Check its spelling and case, and that it is in the upload.",
     "请检查拼写和大小写，以及上传内容中是否有该文件。"},
    {"^undefined (?:reference to '|symbol: )([\\w:]+)", "“\\1”只有声明，没有定义",
     "Define it, or build the file that does.", "请给出定义，或把定义它的文件加入编译。"},
    {"^(?:multiple definition|redefinition|redeclaration) of '([^']+)'", "“\\1”被重复定义",
     "Rename or remove one, or give its header an include guard.",
     "请改名或删除其中一个，或给头文件加上防止重复包含的宏。"},
    {"^expected ('.'(?: or '.')*)", "缺少 \\1", "Look at this line and the one before it.",
     "请检查本行和上一行。"},
    {"^too (?:few|many) arguments", "参数个数不符", "Compare the call with the declaration.",
     "请对照函数声明检查调用。"},
    {"^(?:cannot convert|invalid conversion|no viable conversion|cannot initialize|assigning to)",
     "类型无法转换", "Correct the type, or cast the value.", "请改正类型，或进行强制转换。"},
    {"^static.assert(?:ion)? failed", "编译期检查未通过", NULL, NULL},
    {"^(?:no return statement|control reaches end|.*(?:does not|should) return a value)",
     "函数缺少返回值", "Return a value on every path.", "请在每条路径上都返回一个值。"},
};

#define CLANGS_SPACE(name) "__attribute__((address_space(" G_STRINGIFY(NPU_SPACE_##name) ")))"

/* Gives types the names that a kernel has for them. */
static char *in_kernels_words(const char *text)
{
    static const char *const NAMES[][2] = {
        {CLANGS_SPACE(GM), "__gm__"},
        {CLANGS_SPACE(UB), "__ubuf__"},
        {CLANGS_SPACE(L1), "__cbuf__"},
        {CLANGS_SPACE(L0A), "__ca__"},
        {CLANGS_SPACE(L0B), "__cb__"},
        {CLANGS_SPACE(L0C), "__cc__"},
        {CLANGS_SPACE(FIXPIPE), "__fbuf__"},
        {"_Float16", "half"},
        {"__bf16", "bfloat16_t"},
    };
    g_autoptr(GString) words = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        g_string_replace(words, NAMES[i][0], NAMES[i][1], 0);
    g_autoptr(GRegex) idle_alias = g_regex_new("('[^']*') \\(aka \\1\\)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(idle_alias, words->str, -1, 0, "\\1", 0, NULL);
}

static char *expand(const GMatchInfo *match, const char *text)
{
    return g_match_info_expand_references(match, text ?: "", NULL);
}

/* The compiler's words stay beside the Chinese, since they hold the details. */
static void explain(const struct diagnostic *diagnostic, struct message *message)
{
    g_autofree char *text = in_kernels_words(diagnostic->text);
    g_autofree char *notes = in_kernels_words(diagnostic->notes);
    g_autofree char *subject = g_strjoin("\n", text, diagnostic->code, notes, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(PHRASES); i++) {
        g_autoptr(GMatchInfo) match = code_search(PHRASES[i].pattern, subject);
        if (!g_match_info_matches(match))
            continue;
        g_autofree char *gist = expand(match, PHRASES[i].chinese);
        g_autofree char *fix_en = expand(match, PHRASES[i].fix_en);
        g_autofree char *fix_zh = expand(match, PHRASES[i].fix_zh);
        const char *pause = !*fix_en ? "" : g_str_has_suffix(text, "?") ? " " : ". ";
        message_format(message->en, "%.600s%s%s", text, pause, fix_en);
        message_format(message->zh, "%s（%.600s）%s%s", gist, text, *fix_zh ? "。" : "", fix_zh);
        return;
    }
    message_format(message->en, "%s", text);
    message_format(message->zh, "%s（%s）", diagnostic->is_error ? "编译错误" : "编译警告", text);
}

void diagnostic_message(const struct diagnostic *diagnostic, struct message *message)
{
    g_autoptr(GMatchInfo) both = code_search(BILINGUAL, diagnostic->text);
    bool has_both = g_match_info_matches(both);
    if (!has_both && !diagnostic->chinese) {
        explain(diagnostic, message);
        return;
    }
    g_autofree char *english = has_both ? g_match_info_fetch(both, 1) : g_strdup(diagnostic->text);
    g_autofree char *chinese =
        has_both ? g_match_info_fetch(both, 2) : g_strdup(diagnostic->chinese);
    message_format(message->en, "%s", english);
    message_format(message->zh, "%s", chinese);
}
