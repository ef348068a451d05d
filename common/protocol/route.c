#include "common/protocol/route.h"

#include <sys/random.h>

#include "common/protocol/soc.h"

static bool defines_operator(struct text_list operators, const struct problem *problem)
{
    return text_list_has(operators, problem->definition->op);
}

static const struct problem *pick_named_problem(struct problem_list problems, const char *id,
                                                struct text_list operators, struct message *error)
{
    const struct problem *problem = problem_find(problems, id, error);
    if (!problem || defines_operator(operators, problem))
        return problem;
    g_autofree char *names = text_list_join(operators);
    MESSAGE_SET(error,
                "The problem %s asks for the operator %s, but this project defines %s. Submit the "
                "right project, or choose another problem.",
                "题目 %s 要求的算子是 %s，但此工程定义的是 %s。请提交对应的工程，或改选其他题目。",
                id, problem->definition->op, names);
    return NULL;
}

static const struct problem *pick_default_problem(struct problem_list problems,
                                                  struct text_list operators, struct message *error)
{
    const struct problem *picked = NULL;
    int count = 0;
    FOR_EACH (problem, problems) {
        if (problem->is_default && defines_operator(operators, problem)) {
            picked = problem;
            count++;
        }
    }
    if (count == 1)
        return picked;
    g_autofree char *names = text_list_join(operators);
    g_autofree char *choices = problem_join_ids(problems);
    if (count == 0)
        MESSAGE_SET(
            error, "The operator %s has no default problem. Check its name, or choose one of: %s.",
            "算子 %s 没有默认的题目。请检查算子名，或从以下题目中选择：%s。", names, choices);
    else
        MESSAGE_SET(error, "This project defines several operators (%s). Choose a problem: %s.",
                    "此工程定义了多个算子（%s）。请选择题目：%s。", names, choices);
    return NULL;
}

static const struct problem *pick_problem(const char *asked, const struct upload_facts *found,
                                          struct problem_list problems, struct message *error)
{
    struct text_list operators = found->operators;
    const char *marked = found->problem;
    if (asked)
        return pick_named_problem(problems, asked, operators, error);
    const struct problem *problem = marked ? problem_find(problems, marked, error) : NULL;
    if (marked && !problem) {
        message_place(PROBLEM_MARKER_FILE, error);
        return NULL;
    }
    /* A starter that was made into another operator's project still has its old marker. */
    if (problem && defines_operator(operators, problem))
        return problem;
    return pick_default_problem(problems, operators, error);
}

static const struct soc *find_offered(struct text_list offered_socs, const char *spelling)
{
    FOR_EACH (name, offered_socs) {
        const struct soc *soc = soc_find(name);
        if (soc && soc_matches(soc, spelling))
            return soc;
    }
    return NULL;
}

static const struct soc *pick_soc(const char *asked, const struct upload_facts *found,
                                  struct text_list offered_socs, struct note_list *notes,
                                  struct message *error)
{
    const struct soc *soc = NULL;
    if (asked) {
        soc = find_offered(offered_socs, asked);
        if (!soc) {
            g_autofree char *choices = text_list_join(offered_socs);
            MESSAGE_SET(error, "The SoC \"%s\" is not offered. Choose one of: %s.",
                        "不提供 SoC“%s”。可选：%s。", asked, choices);
        }
        return soc;
    }
    FOR_EACH (name, found->socs) {
        soc = find_offered(offered_socs, name);
        if (soc)
            return soc;
    }
    soc = offered_socs.count > 0 ? soc_find(offered_socs.items[0]) : NULL;
    if (!soc) {
        MESSAGE_SET(error, "No SoC is offered.", "没有可用的 SoC。");
        return NULL;
    }
    if (found->operators.count == 0) /* A project with no definition says nothing of chips. */
        return soc;
    struct message text;
    MESSAGE_SET(&text,
                "AddConfig names no SoC that is offered here, so the project is built for %s.",
                "AddConfig 中没有此处提供的 SoC，因此按 %s 编译。", soc->name);
    notes_add(notes, &text);
    return soc;
}

static char *make_seed(void)
{
    unsigned char bytes[32];
    if (getentropy(bytes, sizeof bytes) < 0)
        g_error("The system gives no random bytes.");
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, sizeof bytes);
}

struct assignment *route_assign(const struct job_request *request, const struct upload_facts *found,
                                struct problem_list problems, struct text_list offered_socs,
                                struct message *error)
{
    const struct job_options *options = &request->options;
    bool is_graded = job_kind_is(options->kind, KIND_IS_GRADED);
    const struct problem *problem =
        is_graded ? pick_problem(options->problem, found, problems, error) : NULL;
    if (is_graded && !problem)
        return NULL;

    cleanup_record(assignment) assignment = assignment_new();
    const struct soc *soc = pick_soc(options->soc, found, offered_socs, &assignment->notes, error);
    if (!soc)
        return NULL;
    assignment->problem = problem_copy(problem);
    assignment->seed = g_strdup(request->seed) ?: make_seed();
    text_set(&assignment->soc, soc->name);
    assignment->time_limit_s = options->time_limit_s
                                   ?: is_graded ? ROUTE_DEFAULT_TIME_LIMIT_S
                                                : ROUTE_COMMAND_TIME_LIMIT_S;
    return g_steal_pointer(&assignment);
}
