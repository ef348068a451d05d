#include "server/accounts/roster_encoding.h"

#include <string.h>

static char *convert(const GString *bytes, const char *encoding)
{
    return g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, NULL, NULL, NULL);
}

static bool has_chinese_headings(const char *text)
{
    return text && g_regex_match_simple("姓名|[学學][号號]|班[级級]", text, 0, 0);
}

/* Most other code pages are valid GBK too, but few of their letters land among its common ones. */
static bool is_mostly_common_gbk(const GString *bytes)
{
    size_t common = 0, all = 0;
    const unsigned char *end = (const unsigned char *)bytes->str + bytes->len;
    for (const unsigned char *next = (const unsigned char *)bytes->str; next < end; next++) {
        if (*next < 0x80)
            continue;
        bool is_punctuation = *next == 0xA1 || *next == 0xA3;
        common += (is_punctuation || (*next >= 0xB0 && *next <= 0xF7)) && next[1] >= 0xA1;
        all++;
        next++;
    }
    return common * 3 >= all * 2;
}

const char *roster_encoding_find(const GString *bytes, struct message *error)
{
    if (g_str_has_prefix(bytes->str, "\xFF\xFE") || g_str_has_prefix(bytes->str, "\xFE\xFF"))
        return "UTF-16";
    /* What has a zero byte is no text in any of these, which its reader will say. */
    if (g_utf8_validate_len(bytes->str, bytes->len, NULL) ||
        g_str_has_prefix(bytes->str, "\uFEFF") || memchr(bytes->str, '\0', bytes->len))
        return "UTF-8";
    g_autofree char *simplified = convert(bytes, "GB18030");
    g_autofree char *traditional = convert(bytes, "BIG5");
    g_autofree char *western = convert(bytes, "WINDOWS-1252");
    if (has_chinese_headings(simplified))
        return "GB18030";
    if (has_chinese_headings(traditional))
        return "BIG5";
    /* Read as GBK, a Western word has Chinese characters inside it. */
    if (simplified && is_mostly_common_gbk(bytes) &&
        !g_regex_match_simple("[a-z]\\p{Han}+[a-z]|[A-Z][a-z]+\\p{Han}", simplified, 0, 0))
        return "GB18030";
    /* Read as Western, another script is a run of accents and signs. */
    if (western &&
        !g_regex_match_simple("[^[:ascii:]]{3}|[¢-¥¦¨©¬®¯±-³¶¸¹¼-¾][\\p{L}]", western, 0, 0))
        return "WINDOWS-1252";
    MESSAGE_SET(
        error,
        "The file's encoding cannot be told, so its names might be garbled. Save it as "
        "\"CSV UTF-8\", or name its encoding, such as BIG5 or GBK.",
        "无法判断文件的编码，姓名可能会乱码。请另存为“CSV UTF-8”，或指明编码，如 BIG5 或 GBK。");
    return NULL;
}
