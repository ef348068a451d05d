#include "worker/backend/npu/error_codes.h"

#include <stdlib.h>

/* A number alone may be a tensor's value or a process id. */
static const char REPORTED_CODE[] = "(?:error|code|result|ret|status)[^\\d\\n\\]]{0,16}(\\d{6})\\b";

static const struct meaning {
    int code;
    const char *english;
    const char *chinese;
} MEANINGS[] = {
    {100000, "An argument of an acl call is not valid.", "acl 接口的某个参数无效。"},
    {100002, "aclInit was called twice.", "aclInit 被重复调用。"},
    {107000, "An argument of a runtime call is not valid. Check its addresses and sizes.",
     "运行时接口的某个参数无效。请检查地址和大小。"},
    {107001, "There is no such device. A job has one chip, which is always device 0.",
     "设备不存在。每个作业只有一块芯片，编号固定为 0。"},
    {107002, "There is no context. Call aclrtSetDevice first, in the same thread.",
     "没有 Context。请先在同一线程中调用 aclrtSetDevice。"},
    {161001, "An argument of the aclnn call is a null pointer.", "aclnn 接口的某个参数是空指针。"},
    {161002, "The aclnn call refused a tensor's type, format or shape.",
     "aclnn 接口不接受某个张量的数据类型、格式或形状。"},
    {207001, "Device memory ran out. Check the sizes of the workspace and the tensors.",
     "设备内存不足。请检查 workspace 和张量的大小。"},
    {207004, "No device is visible. Leave ASCEND_RT_VISIBLE_DEVICES unset.",
     "没有可见的设备。请不要设置 ASCEND_RT_VISIBLE_DEVICES。"},
    {507008, "The runtime cannot identify the chip. Another container may hold it.",
     "运行时无法识别芯片，它可能正被其他容器占用。"},
    {507014, "An AI core timed out. Look for an endless loop, or a wait that nothing ends.",
     "AI Core 执行超时。请检查是否有死循环，或永远等不到的同步。"},
    {507015,
     "An AI core raised an exception. Look for an address that is out of bounds or misaligned.",
     "AI Core 发生异常。请检查地址是否越界或未对齐。"},
    {507033, "The device could not be set up. The chip or its driver is at fault, or it is in use.",
     "设备初始化失败：芯片或驱动有故障，或芯片正被占用。"},
    {507034, "A vector core timed out. Look for an endless loop, or a wait that nothing ends.",
     "Vector Core 执行超时。请检查是否有死循环，或永远等不到的同步。"},
    {507035,
     "A vector core raised an exception. Look for an address that is out of bounds or not aligned "
     "to 32 bytes.",
     "Vector Core 发生异常。请检查地址是否越界，或未按 32 字节对齐。"},
    {507899, "The driver failed. It may not suit this toolkit.",
     "驱动内部出错，可能与该工具包不配套。"},
    {561002, "The tiling function failed.", "Tiling 函数执行失败。"},
    {561003, "The package has no kernel for this chip, these types or this tiling key.",
     "算子包中没有与该芯片、数据类型或 TilingKey 匹配的核函数。"},
};

static const struct meaning *find_meaning(long code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MEANINGS); i++) {
        if (MEANINGS[i].code == code)
            return &MEANINGS[i];
    }
    return NULL;
}

bool error_codes_explain(const char *text, struct message *explanation)
{
    g_autoptr(GRegex) pattern = g_regex_new(REPORTED_CODE, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 1);
        const struct meaning *meaning = find_meaning(strtol(digits, NULL, 10));
        if (!meaning)
            continue;
        message_format(explanation->en, "Error %d: %s", meaning->code, meaning->english);
        message_format(explanation->zh, "错误 %d：%s", meaning->code, meaning->chinese);
        return true;
    }
    return false;
}
