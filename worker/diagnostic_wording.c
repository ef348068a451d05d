/* Tells what a diagnostic's text is about, and says it in Chinese too. */
#include <string.h>

#include "worker/code.h"
#include "worker/diagnostics.h"

/* A member that the learner's own class lacks is no API, whatever its name. */
#define IN_TOOLKIT_SCOPE "^(?=.*[ '](?:AscendC|gert|ge|ops|platform_ascendc|matmul\\w*)[:'])"

/* The toolkit's own assertions and deprecations read "English; Chinese". */
static const char BILINGUAL[] = "(?:^static.assert.*?(?:: |\")|is deprecated: )([ -~]+); "
                                "([^;]*?" DIAGNOSTIC_HAN_PATTERN ".*?)\"?(?: \\[-W.*)?$";

/* The first group of a pattern is what the error is about. */
static const struct phrase {
    const char *pattern;
    const char *chinese;
    bool names_unknown;
} PHRASES[] = {
    {"；|，|（|）|：|“|”|^stray ", "含有非法字符，请检查是否用了中文标点", false},
    {"^'([^']+)' (?:was not|has not been) declared", "“\\1”未声明", true},
    {"^use of undeclared identifier '([^']+)'", "“\\1”未声明", true},
    {"^'([^']+)' (?:in .* )?does not name a", "“\\1”不是已知的类型", true},
    {"^(?:unknown type name|no (?:template|type) named) '([^']+)'", "“\\1”不是已知的类型", true},
    {IN_TOOLKIT_SCOPE "'([^']+)' is not a member of", "找不到“\\1”", true},
    {IN_TOOLKIT_SCOPE ".*no member named '([^']+)'", "找不到“\\1”", true},
    {"no member named '([^']+)'", "没有名为“\\1”的成员", false},
    {"^'([^']+)' is not a namespace-name", "找不到命名空间“\\1”", true},
    {"^(\\S+): No such file or directory", "找不到头文件 \\1", true},
    {"^'([^']+)' file not found", "找不到头文件 \\1", true},
    {"^undefined (?:reference to '|symbol: )([\\w:]+)", "“\\1”只有声明，没有定义", false},
    {"^(?:multiple definition|redefinition|redeclaration) of '([^']+)'", "“\\1”被重复定义", false},
    {"^expected ('.'(?: or '.')*)", "缺少 \\1", false},
    {"^no matching (?:member )?function for call to '([^'(]+)", "调用“\\1”的参数个数或类型不符",
     false},
    {"^too (?:few|many) arguments", "参数个数不符", false},
    {"^(?:cannot convert|invalid conversion|no viable conversion)", "类型无法转换", false},
    {"^static.assert(?:ion)? failed", "编译期检查未通过", false},
    {"^no return statement|^control reaches end|does not return a value", "函数缺少 return 语句",
     false},
};

static const struct phrase *match_phrase(const char *text, GMatchInfo **match)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PHRASES); i++) {
        *match = code_search(PHRASES[i].pattern, text);
        if (g_match_info_matches(*match))
            return &PHRASES[i];
        g_clear_pointer(match, g_match_info_unref);
    }
    return NULL;
}

char *diagnostic_unknown_name(const struct diagnostic *diagnostic)
{
    g_autoptr(GMatchInfo) match = NULL;
    const struct phrase *phrase = match_phrase(diagnostic->text, &match);
    if (!phrase || !phrase->names_unknown)
        return NULL;
    g_autofree char *qualified = g_match_info_fetch(match, 1);
    const char *colon = strrchr(qualified, ':');
    return g_strdup(colon ? colon + 1 : qualified);
}

char *diagnostic_unsupported_name(const struct diagnostic *diagnostic)
{
    g_autoptr(GMatchInfo) match =
        code_search("^the CPU model does not support '([^']+)'$", diagnostic->text);
    return g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
}

/* The compiler's words stay beside the Chinese, since they hold the details. */
static char *translate(const struct diagnostic *diagnostic)
{
    if (diagnostic->chinese)
        return g_strdup(diagnostic->chinese);
    g_autoptr(GMatchInfo) match = NULL;
    const struct phrase *phrase = match_phrase(diagnostic->text, &match);
    g_autofree char *gist = phrase ? g_match_info_expand_references(match, phrase->chinese, NULL)
                                   : g_strdup(diagnostic->is_error ? "编译错误" : "编译警告");
    return g_strdup_printf("%s（%s）", gist, diagnostic->text);
}

void diagnostic_message(const struct diagnostic *diagnostic, struct message *message)
{
    g_autoptr(GMatchInfo) both = code_search(BILINGUAL, diagnostic->text);
    bool has_both = g_match_info_matches(both);
    g_autofree char *english = has_both ? g_match_info_fetch(both, 1) : g_strdup(diagnostic->text);
    g_autofree char *chinese = has_both ? g_match_info_fetch(both, 2) : translate(diagnostic);
    message_format(message->en, "%s", english);
    message_format(message->zh, "%s", chinese);
}
