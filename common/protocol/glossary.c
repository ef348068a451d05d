#include "common/protocol/glossary.h"

#include <glib.h>

static const struct {
    const char *name;
    const char *chinese;
} TERMS[] = {
    {"accepted", "通过"},
    {"completed", "已完成"},
    {"wrong_answer", "答案错误"},
    {"compile_error", "编译错误"},
    {"runtime_error", "运行错误"},
    {"time_limit", "超出时间限制"},
    {"memory_limit", "超出内存限制"},
    {"output_limit", "超出输出限制"},
    {"invalid_submission", "提交无效"},
    {"unsupported", "暂不支持"},
    {"cancelled", "已取消"},
    {"system_error", "系统错误"},

    {"queued", "排队中"},
    {"running", "运行中"},
    {"done", "完成"},
    {"failed", "失败"},

    {"idle", "空闲"},
    {"busy", "忙碌"},
    {"draining", "排空中"},
    {"drained", "已排空"},
    {"absent", "离线"},
    {"forgotten", "已移除"},

    {"grant", "发放"},
    {"charge", "扣费"},
    {"expiry", "过期"},

    {"precheck", "预检"},
    {"import", "导入"},
    {"check", "验证"},
    {"unpack", "解包"},
    {"build", "编译"},
    {"data", "生成数据"},
    {"tile", "切分"},
    {"run", "运行"},
    {"compare", "比对"},

    {"error", "错误"},
    {"warning", "警告"},
    {"hint", "提示"},

    {"measured", "实测"},
    {"estimated", "估算"},
};

const char *glossary_chinese(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TERMS); i++)
        if (g_str_equal(name, TERMS[i].name))
            return TERMS[i].chinese;
    return name;
}
