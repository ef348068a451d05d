/* bisheng, which older projects call ccec: compiles Ascend C for the CPU model. */
#include <stdio.h>

#include "kernels/toolkit/builder/build.h"
#include "kernels/toolkit/compiler/driver.h"
#include "kernels/toolkit/compiler/socs.h"

static void print_usage(void)
{
    puts(LOCALIZED("npupool's bisheng compiles Ascend C for the CPU model, not for a card.\n"
                   "usage: bisheng FILE... [-o OUTPUT] [--npu-arch=dav-2201 | --npu-soc=CHIP]\n"
                   "               [-c | -dc | -shared | -lib] [-x asc] [options of clang and g++]",
                   "npupool 的 bisheng 把 Ascend C 编译到 CPU 模型上运行，不生成 NPU 代码。\n"
                   "用法：bisheng 文件... [-o 输出] [--npu-arch=dav-2201 | --npu-soc=芯片]\n"
                   "              [-c | -dc | -shared | -lib] [-x asc] [clang 和 g++ 的选项]"));
}

int main(int argc, char **argv)
{
    if (argc == 2 && g_regex_match_simple("^--?(h|help|v|version)$", argv[1], G_REGEX_RAW, 0)) {
        print_usage();
        return 0;
    }
    if (argc >= 2 && g_str_equal(argv[1], "--print-socs")) {
        socs_print(argv + 2);
        return 0;
    }
    struct message error;
    g_auto(options_t) options = {0};
    int result = options_parse(&options, argv + 1, &error);
    if (result == 0)
        result = driver_run(&options, &error);
    if (result < 0 && result != BUILD_REFUSED)
        fprintf(stderr, "bisheng: error: %s\n", message_localized(&error));
    return result < 0;
}
