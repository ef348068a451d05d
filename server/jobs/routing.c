#include "server/jobs/routing.h"

#include "common/protocol/route.h"
#include "server/exams/entry.h"
#include "server/jobs/queue.h"
#include "server/schedule/target.h"
#include "server/store/problems.h"

int routing_assign(struct server *server, const struct lease *lease,
                   const struct upload_facts *found, struct assignment **assignment,
                   struct message *error)
{
    const struct job_request *asked = lease->asked;
    cleanup_list(target) known = {0};
    cleanup_record(problem) pinned = NULL;
    if (workers_list_targets(server->db, &known, error) < 0 ||
        (asked->problem_version && problems_find(server->db, asked->options.problem,
                                                 asked->problem_version, &pinned, error) < 0))
        return -1;
    struct problem_list problems =
        asked->problem_version ? (struct problem_list){&pinned, pinned != NULL} : server->problems;
    cleanup_list(text) socs = target_list_socs(known, &asked->options, lease->offer);
    struct message reason;
    cleanup_record(assignment) chosen = route_assign(asked, found, problems, socs, &reason);
    if (!chosen)
        return queue_reject(server, lease, VERDICT_INVALID_SUBMISSION, &reason, error);

    if ((!asked->options.soc &&
         entry_take_exams_soc(server->db, lease->job_id, socs, chosen, error) < 0) ||
        jobs_assign(server->db, lease->job_id, chosen, error) < 0)
        return -1;
    int is_decided = entry_guard_hidden_cases(server, lease->job_id, chosen, error);
    if (is_decided <= 0)
        return is_decided < 0 ? -1 : queue_hold(server, lease, error);
    if (!offer_meets(lease->offer, (struct target){.soc = chosen->soc}))
        return queue_take_back(server, lease, JOB_RETURN_ROUTED, error);
    topics_wake(server->topics, lease->job_id);
    *assignment = g_steal_pointer(&chosen);
    return 0;
}
