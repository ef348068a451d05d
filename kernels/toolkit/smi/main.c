/* npu-smi: tells users and their scripts which chip the CPU model stands for. */
#include <stdio.h>
#include <string.h>

#include "common/message.h"
#include "kernels/toolkit/compiler/socs.h"

#define RULE "+------------------+------------------+------------------------------------+\n"
#define ROW "| %-5s %-10s | %-16s | %-34s |\n"

/* Scripts take the chip from the second word of its first row, and put "Ascend" before it. */
static void print_table(const struct soc *soc)
{
    printf(RULE "| %-72s |\n" RULE, "npu-smi (npupool CPU model)");
    printf(ROW, "NPU", "Name", "Health", "Power(W)   Temp(C)");
    printf(ROW RULE, "Chip", "", "Bus-Id", "AICore(%)  Memory-Usage(MB)");
    printf(ROW, "0", soc->name + strlen("Ascend"), "OK", "NA         NA");
    printf(ROW RULE, "0", "", "NA", "NA         NA");
    printf(
        LOCALIZED("This is no card, but a CPU model of %s: %u blocks of a vector kernel at once, "
                  "%u KiB of unified buffer for each.\nNPUPOOL_SOC chooses another chip.\n",
                  "这不是真实的 NPU，而是 %s 的 CPU 模型：可同时运行 %u 个矢量 block，每个有 %u "
                  "KiB Unified Buffer。\n可用 NPUPOOL_SOC 选择其他芯片。\n"),
        soc->name, soc_vector_block_limit(soc), soc->ub_kib);
}

int main(int argc, char **argv)
{
    if (argc != 2 || !g_str_equal(argv[1], "info")) {
        fputs(LOCALIZED("The CPU model's npu-smi has one command: npu-smi info\n",
                        "CPU 模型的 npu-smi 只有一个命令：npu-smi info\n"),
              stderr);
        return 2;
    }
    print_table(socs_default());
    return 0;
}
