#include "worker/commands/script_output.h"

#include "worker/programs/unpack/pass_pattern.h"
#include "worker/source/code.h"

static const char FAILURE_LINE[] =
    "(?im)^(.{0,200}?(?:\\[ERROR\\]:? result\\w* error|\\b(?:test|verification|verify result):? "
    "fail(?:ed)?\\b|\\[ {0,2}Failed {0,2}\\]).{0,200})";

/* Each pattern captures the name of what is missing. */
static const char MODULE[] =
    "(?:ModuleNotFoundError|ImportError): No module named '?([\\w.]{1,100})";
static const char TOOL[] =
    "\\b(?|(atc|msopst|msdebug|mssanitizer|ascendebug): (?:command )?not found|"
    "Unknown CMake command \"(npu_op_\\w+))";
static const char DOWNLOAD[] =
    "(?|No matching distribution found for (\\S{1,200})|Could not resolve host: ([\\w.-]{1,200})|"
    "unable to resolve host address [^a-z0-9]+([a-z0-9.-]{1,200})|ConnectionPool\\(host='([\\w.-]{1,200})|"
    "error: downloading '([^'\\s]{1,200})|<(urlopen) error \\[Errno (?:-[23]|101)\\]|"
    "\\b(pip3?|wget|curl): (?:command )?not found)";

/* A recipe's own refusal, in English and Chinese. */
static const char REFUSAL[] = "(?m)^npupool: cannot run: (.{1,400}) 无法运行：";
static const char REFUSAL_ZH[] = "(?m)^npupool: cannot run: .{1,400} 无法运行：(.{1,600})";

/* What bisheng and npu-opbuild print when a compiler that they run breaks down. */
static const char TOOLKIT_FAULT[] =
    "(?m)^(?:bisheng: error|npu-opbuild): ([\\w+-]{1,20} broke down: .{1,200})";

static char *capture(const char *pattern, const char *output)
{
    g_autoptr(GMatchInfo) match = code_search(pattern, output);
    g_autofree char *text = g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
    return text ? g_strstrip(g_utf8_make_valid(text, -1)) : NULL;
}

bool script_output_has_pass(const char *output)
{
    return g_regex_match_simple(PASS_PATTERN, output, G_REGEX_RAW, 0);
}

char *script_output_failure(const char *output)
{
    return capture(FAILURE_LINE, output);
}

bool script_output_explain_module(const char *output, struct message *message)
{
    g_autofree char *module = capture(MODULE, output);
    if (module)
        MESSAGE_SET(message,
                    "This worker's Python has no module %s. The worker can be given an "
                    "environment that has it (NPUPOOL_PYTHON).",
                    "此工作节点的 Python 没有 %s 模块。可以为工作节点指定包含该模块的 "
                    "Python 环境（NPUPOOL_PYTHON）。",
                    module);
    return module != NULL;
}

bool script_output_explain_toolkit_fault(const char *output, struct message *message)
{
    g_autofree char *fault = capture(TOOLKIT_FAULT, output);
    if (fault)
        MESSAGE_SET(message, "The toolkit failed, and your code is not the cause (%s).",
                    "工具包出错，与你的代码无关（%s）。", fault);
    return fault != NULL;
}

bool script_output_explain_lack(const char *output, struct message *message)
{
    g_autofree char *download = capture(DOWNLOAD, output);
    g_autofree char *tool = capture(TOOL, output);
    g_autofree char *refusal = capture(REFUSAL, output);
    g_autofree char *refusal_zh = capture(REFUSAL_ZH, output);
    if (refusal && refusal_zh) {
        message_format(message->en, "%s", refusal);
        message_format(message->zh, "%s", refusal_zh);
        return true;
    }
    if (download)
        MESSAGE_SET(message,
                    "The script tries to download (%s), but jobs have no network. Put what it "
                    "needs in the upload.",
                    "脚本试图联网下载（%s），但作业无法访问网络。请把所需文件放入上传内容。",
                    download);
    else if (tool)
        MESSAGE_SET(message, "This worker's toolkit has no %s. Run the job on a card.",
                    "此工作节点的工具包没有 %s。请在 NPU 卡上运行。", tool);
    return download || tool;
}
