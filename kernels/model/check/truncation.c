#include "kernels/model/check/truncation.h"

#include "kernels/model/check/origins.h"
#include "kernels/model/check/place.h"

static void describe(struct message *message, const struct step *step, struct range dropped)
{
    const struct footprint *destination = &step->footprints[0];
    size_t copied = range_bytes(destination->extent);
    MESSAGE_AT(message, place_of(step, destination, dropped),
               "DataCopy is asked for %2$zu bytes and moves %3$zu, as it counts at most 65535 "
               "whole blocks of 32, so it leaves out %1$s. Use DataCopyPad, or round the count up.",
               "DataCopy 被要求搬运 %2$zu 字节，但它只搬运完整的 32 字节块（最多 65535 块），"
               "实际搬运了 %3$zu 字节，漏掉了%1$s。请改用 DataCopyPad，或把个数向上对齐。",
               copied + range_bytes(dropped), copied);
}

void truncation_check(const struct step *step, struct range_map *contents)
{
    const struct instruction *instruction = step->instruction;
    if (instruction->pipe == NPU_PIPE_S || instruction->dropped_bytes == 0)
        return;
    const struct footprint *destination = &step->footprints[0];
    struct range dropped = {destination->extent.end,
                            destination->extent.end + instruction->dropped_bytes};
    describe(report_count(step->core, instruction->site, FINDING_TRUNCATED_COPY, SEVERITY_WARNING),
             step, dropped);
    struct message *message;
    uint64_t content =
        origins_count(step, destination, dropped, FINDING_TRUNCATED_COPY, SEVERITY_ERROR, &message);
    describe(message, step, dropped);
    if (destination->tensor) {
        range_map_set(&destination->tensor->dropped, dropped, content);
        return;
    }
    /* A tail that holds sound values may have been filled on purpose. */
    for (struct piece piece = {0};
         range_map_next(contents, range_overlap(dropped, destination->bounds), &piece);)
        if (piece.value == CONTENT_BLANK)
            range_map_set(contents, piece.range, content);
}
