#include "common/protocol/route.h"

#include <string.h>
#include <sys/random.h>

#include "common/json.h"
#include "common/protocol/soc.h"

static const char *text_of(const cJSON *item)
{
    return cJSON_IsString(item) ? item->valuestring : "";
}

static char *join(const cJSON *array, const char *(*name_of)(const cJSON *))
{
    GString *list = g_string_new(NULL);
    const cJSON *item;
    cJSON_ArrayForEach (item, array)
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", name_of(item));
    return g_string_free(list, FALSE);
}

static bool defines_operator(const cJSON *operators, const struct problem *problem)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, operators)
        if (strcmp(text_of(name), problem->definition->op) == 0)
            return true;
    return false;
}

bool route_is_graded(const cJSON *job)
{
    return g_str_equal(json_string(job, "kind", "submit"), "submit");
}

bool route_is_check(const cJSON *job)
{
    return g_str_equal(json_string(job, "kind", ""), "check");
}

bool route_takes_device(const cJSON *job)
{
    const char *kind = json_string(job, "kind", "");
    return !g_str_equal(kind, "build") && !g_str_equal(kind, "import") && !route_is_check(job);
}

static const struct problem *pick_named_problem(struct problem_list problems, const char *id,
                                                const cJSON *operators, struct message *error)
{
    const struct problem *problem = problem_find(problems, id, error);
    if (!problem || defines_operator(operators, problem))
        return problem;
    g_autofree char *names = join(operators, text_of);
    MESSAGE_SET(error,
                "The problem %s asks for the operator %s, but this project defines %s. Submit the "
                "right project, or choose another problem.",
                "题目 %s 要求的算子是 %s，但此工程定义的是 %s。请提交对应的工程，或改选其他题目。",
                id, problem->definition->op, names);
    return NULL;
}

static const struct problem *pick_default_problem(struct problem_list problems,
                                                  const cJSON *operators, struct message *error)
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
    g_autofree char *names = join(operators, text_of);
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

static const struct problem *pick_problem(const cJSON *job, const cJSON *found,
                                          struct problem_list problems, struct message *error)
{
    const cJSON *operators = json_member(found, "operators");
    const char *asked = json_string(job, "problem", NULL);
    const char *marked = json_string(found, "problem", NULL);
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

static const struct soc *find_offered(const cJSON *offered_socs, const char *spelling)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, offered_socs) {
        const struct soc *soc = soc_find(text_of(name));
        if (soc && soc_matches(soc, spelling))
            return soc;
    }
    return NULL;
}

static const struct soc *pick_soc(const char *asked, const cJSON *configured,
                                  const cJSON *offered_socs, cJSON *notes, struct message *error)
{
    const struct soc *soc = NULL;
    if (asked) {
        soc = find_offered(offered_socs, asked);
        if (!soc) {
            g_autofree char *choices = join(offered_socs, text_of);
            MESSAGE_SET(error, "The SoC \"%s\" is not offered. Choose one of: %s.",
                        "不提供 SoC“%s”。可选：%s。", asked, choices);
        }
        return soc;
    }
    const cJSON *name;
    cJSON_ArrayForEach (name, configured) {
        soc = find_offered(offered_socs, text_of(name));
        if (soc)
            return soc;
    }
    soc = soc_find(text_of(cJSON_GetArrayItem(offered_socs, 0)));
    if (!soc) {
        MESSAGE_SET(error, "No SoC is offered.", "没有可用的 SoC。");
        return NULL;
    }
    if (!configured) /* A project with no definition says nothing of chips. */
        return soc;
    struct message text;
    MESSAGE_SET(&text,
                "AddConfig names no SoC that is offered here, so the project is built for %s.",
                "AddConfig 中没有此处提供的 SoC，因此按 %s 编译。", soc->name);
    cJSON *note = cJSON_CreateObject();
    message_add_to_json(note, "message", &text);
    cJSON_AddItemToArray(notes, note);
    return soc;
}

static char *make_seed(void)
{
    unsigned char bytes[32];
    if (getentropy(bytes, sizeof bytes) < 0)
        g_error("The system gives no random bytes.");
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, sizeof bytes);
}

cJSON *route_assign(const cJSON *job, const cJSON *found, struct problem_list problems,
                    const cJSON *offered_socs, struct message *error)
{
    bool is_graded = route_is_graded(job);
    const struct problem *problem = is_graded ? pick_problem(job, found, problems, error) : NULL;
    if (is_graded && !problem)
        return NULL;

    g_autoptr(cJSON) assignment = cJSON_CreateObject();
    bool has_definition = cJSON_GetArraySize(json_member(found, "operators")) > 0;
    const struct soc *soc =
        pick_soc(json_string(job, "soc", NULL), has_definition ? json_member(found, "socs") : NULL,
                 offered_socs, cJSON_AddArrayToObject(assignment, "notes"), error);
    if (!soc)
        return NULL;
    g_autofree char *seed = g_strdup(json_string(job, "seed", NULL)) ?: make_seed();
    if (problem)
        json_set(assignment, "problem", problem_to_json(problem));
    json_set_text(assignment, "seed", seed);
    json_set_text(assignment, "soc", soc->name);
    cJSON_AddNumberToObject(
        assignment, "time_limit_s",
        json_number(job, "time_limit_s",
                    is_graded ? ROUTE_DEFAULT_TIME_LIMIT_S : ROUTE_COMMAND_TIME_LIMIT_S));
    return g_steal_pointer(&assignment);
}
