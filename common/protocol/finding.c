#include "common/protocol/finding.h"

void finding_summarize(const struct finding *finding, struct message *summary)
{
    g_autoptr(GString) place = g_string_new(finding->at.file);
    if (finding->at.line)
        g_string_append_printf(place, ":%" G_GINT64_FORMAT, finding->at.line);
    if (place->len)
        g_string_append(place, ": ");
    message_format(summary->en, "%s%s", place->str, finding->message.en);
    message_format(summary->zh, "%s%s", place->str, finding->message.zh);
}
