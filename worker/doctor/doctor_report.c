#include "worker/doctor/doctor_report.h"

#include <stdio.h>

enum health doctor_report(enum health health, const char *subject, const struct message *detail)
{
    const char *const labels[] = {
        [HEALTHY] = LOCALIZED("ok     ", "正常"),
        [DOUBTFUL] = LOCALIZED("warning", "警告"),
        [BROKEN] = LOCALIZED("FAILED ", "失败"),
    };
    printf("%s  %s: %s\n", labels[health], subject, message_localized(detail));
    fflush(stdout);
    return health;
}
