#include "common/protocol/problem.h"

const struct dtype_traits *tensor_dtype(const struct problem_tensor *tensor)
{
    return dtype_find(tensor->dtype);
}

size_t tensor_elements(const struct problem_tensor *tensor)
{
    size_t elements = 1;
    FOR_EACH (length, tensor->shape)
        elements *= (size_t)length;
    return elements;
}

size_t tensor_bytes(const struct problem_tensor *tensor)
{
    return tensor_elements(tensor) * tensor_dtype(tensor)->size;
}

static bool tensor_fits(const struct problem_tensor *tensor, struct operator_tensor_list declared,
                        size_t index, size_t variant)
{
    return !*tensor->dtype ||
           (index < declared.count &&
            tensor_dtype(tensor) == operator_tensor_traits(declared.items[index], variant));
}

bool problem_case_find_variant(const struct problem_case *test_case,
                               const struct operator_definition *definition, size_t *variant)
{
    size_t count = definition->outputs.count ? definition->outputs.items[0]->types.count : 0;
    for (*variant = 0; *variant < count; ++*variant) {
        bool fits = true;
        for (size_t i = 0; i < test_case->inputs.count; i++)
            fits &=
                tensor_fits(&test_case->inputs.items[i]->tensor, definition->inputs, i, *variant);
        for (size_t i = 0; i < test_case->outputs.count; i++)
            fits &= tensor_fits(test_case->outputs.items[i], definition->outputs, i, *variant);
        if (fits)
            return true;
    }
    return false;
}

char *problem_join_ids(struct problem_list problems)
{
    cleanup_list(text) ids = {0};
    FOR_EACH (problem, problems)
        text_list_add(&ids, problem->id);
    return text_list_join(ids);
}

const struct problem *problem_find(struct problem_list problems, const char *id,
                                   struct message *error)
{
    FOR_EACH (problem, problems)
        if (g_str_equal(problem->id, id))
            return problem;
    g_autofree char *choices = problem_join_ids(problems);
    MESSAGE_SET(error, "There is no problem named \"%s\". The problems are: %s.",
                "没有名为“%s”的题目。现有题目：%s。", id, choices);
    return NULL;
}

bool problem_has_hidden_cases(const struct problem *problem)
{
    for (size_t i = 0; problem && i < problem->cases.count; i++)
        if (problem->cases.items[i]->hidden)
            return true;
    return false;
}

static void drop_hidden(struct problem_case_list *cases)
{
    for (size_t i = cases->count; i-- > 0;)
        if (cases->items[i]->hidden)
            problem_case_list_remove(cases, i);
}

void problem_drop_hidden_cases(struct problem *problem)
{
    drop_hidden(&problem->cases);
}

struct problem_summary problem_summarize(const struct problem *problem)
{
    return (struct problem_summary){problem->id, problem->title, problem->is_default,
                                    problem->version, problem->definition->op};
}

struct problem_details *problem_show(const struct problem *problem)
{
    struct problem_details *details = problem_details_copy(&(struct problem_details){
        problem_summarize(problem), problem->statement, problem->precision,
        problem->forbidden_calls, problem->starter, problem->definition, problem->cases});
    drop_hidden(&details->cases);
    g_autofree char *marker = g_strdup_printf("{\"problem\": \"%s\"}\n", problem->id);
    json_set_text(details->starter, PROBLEM_MARKER_FILE, marker);
    return details;
}
