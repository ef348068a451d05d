#include "worker/graded/grading.h"

void grading_judge_case(struct graded_case *test_case, enum verdict verdict,
                        const struct message *message)
{
    if (test_case->verdict != VERDICT_NONE)
        return;
    test_case->verdict = verdict;
    json_set_text(test_case->result, "verdict", verdict_name(verdict));
    if (message)
        message_add_to_json(test_case->result, "message", message);
}
