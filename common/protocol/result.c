#include "common/protocol/result.h"

struct job_result *result_of_verdict(enum verdict verdict, const struct message *reason)
{
    struct job_result *result = job_result_new();
    result->verdict = verdict;
    phrase_set_message(&result->message, reason);
    return result;
}

bool result_is_success(enum verdict verdict, struct maybe_integer exit_code)
{
    return verdict == VERDICT_ACCEPTED ||
           (verdict == VERDICT_COMPLETED && exit_code.is_set && exit_code.value == 0);
}

void notes_add(struct note_list *notes, const struct message *text)
{
    LIST_ADD(*notes, note_copy(&(struct note){{text->en, text->zh}}));
}
