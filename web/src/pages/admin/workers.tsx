/** The workers, and the health of their chips. */
import type { JSX } from "preact";

import { ActionButton } from "../../components/form";
import { JobLink } from "../../components/job-table";
import { Card } from "../../components/layout";
import { Badge, type Tone } from "../../components/status";
import { PagedTable } from "../../components/table";
import { api, path } from "../../lib/api";
import type { Worker } from "../../lib/api-types";
import { NOTHING } from "../../lib/format";
import { backendName, term } from "../../lib/glossary";
import { usePaged, useRefresh } from "../../lib/hooks";
import { say } from "../../lib/language";
import { RowActions } from "./frame";

const REFRESH_MS = 5000;
const TONES: Record<string, Tone> = {
  idle: "good",
  busy: "info",
  draining: "warning",
  absent: "bad",
};

function Chips({ chips, socs }: Worker): JSX.Element {
  if (chips.length === 0) return <small>{socs.join(", ")}</small>;
  return (
    <div class="row">
      {chips.map(({ id, soc, healthy, detail }) => (
        <span>
          <Badge tone={healthy ? "good" : "bad"}>
            {`${id} · ${soc ?? "?"} · ${healthy ? say("Healthy", "正常") : say("Sick", "故障")}`}
          </Badge>
          {detail && <small> {detail}</small>}
        </span>
      ))}
    </div>
  );
}

function Actions({ worker, onDone }: { worker: Worker; onDone: () => void }): JSX.Element {
  const act = (verb: string) => () =>
    api.post(path`/admin/workers/${worker.name}/${verb}`).then(onDone);
  return (
    <RowActions>
      {worker.state.startsWith("drain") ? (
        <ActionButton onClick={act("resume")}>{say("Resume", "恢复")}</ActionButton>
      ) : (
        <ActionButton onClick={act("drain")}>{say("Drain", "排空")}</ActionButton>
      )}
      {worker.state === "absent" && (
        <ActionButton look="danger" onClick={act("forget")}>
          {say("Forget", "移除")}
        </ActionButton>
      )}
    </RowActions>
  );
}

export function Workers(): JSX.Element {
  const workers = usePaged<Worker>("/admin/workers");
  useRefresh(workers, REFRESH_MS);
  return (
    <Card title={say("Workers", "工作节点")}>
      <PagedTable
        list={workers}
        empty={say("No worker has joined yet.", "还没有工作节点加入。")}
        columns={[
          { heading: say("Name", "名称"), cell: (worker) => worker.name },
          {
            heading: say("State", "状态"),
            cell: ({ state }) => <Badge tone={TONES[state]}>{term("WorkerState", state)}</Badge>,
          },
          { heading: say("Backend", "后端"), cell: (worker) => backendName(worker.backend) },
          { heading: say("Toolkits", "工具包"), cell: (worker) => worker.toolkits.join(", ") },
          { heading: say("Chips", "芯片"), cell: (worker) => <Chips {...worker} />, kind: "prose" },
          {
            heading: say("Jobs", "作业"),
            cell: ({ jobs }) =>
              jobs.length === 0
                ? NOTHING
                : jobs.map((id) => (
                    <div>
                      <JobLink id={id} />
                    </div>
                  )),
          },
          { heading: "", cell: (worker) => <Actions worker={worker} onDone={workers.reload} /> },
        ]}
      />
    </Card>
  );
}
