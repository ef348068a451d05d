/** What learners do not see of a problem: similar pairs, hidden cases, reference and versions. */
import type { JSX } from "preact";

import { Card } from "../../components/layout";
import { Badge, Loaded } from "../../components/status";
import { PagedTable, Table } from "../../components/table";
import { path } from "../../lib/api";
import { formatTime } from "../../lib/format";
import { useGet, usePaged } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { StaffPage } from "./frame";
import { SimilarPairs } from "./similarity";

interface Case {
  name: string;
  hidden?: boolean;
  weight?: number;
  inputs: { name: string; dtype: string; shape?: number[] }[];
}

interface WholeProblem {
  title: string;
  title_zh: string;
  version: number;
  precision: string;
  cases: Case[];
  reference: string;
}

function shapesOf({ inputs }: Case): string {
  return inputs
    .map(({ name, dtype, shape }) => `${name}: ${dtype} [${shape?.join(", ") ?? ""}]`)
    .join(" · ");
}

function Cases({ cases, precision, reference }: WholeProblem): JSX.Element {
  return (
    <Card title={say("Cases", "用例")} actions={<code>{precision}</code>}>
      <Table
        rows={cases}
        columns={[
          {
            heading: say("Case", "用例"),
            cell: ({ name, hidden }) => (
              <>
                {name} {hidden && <Badge>{say("Hidden", "隐藏")}</Badge>}
              </>
            ),
          },
          { heading: say("Inputs", "输入"), cell: shapesOf },
          { heading: say("Weight", "权重"), cell: (each) => each.weight ?? 1, kind: "number" },
        ]}
      />
      <details>
        <summary>reference.py</summary>
        <pre tabIndex={0}>{reference}</pre>
      </details>
    </Card>
  );
}

function Versions({ id }: { id: string }): JSX.Element {
  return (
    <Card title={say("Versions", "版本")}>
      <PagedTable
        list={usePaged<{ version: number; author: string | null; created_at: string }>(
          path`/admin/problems/${id}/versions`,
        )}
        columns={[
          { heading: say("Version", "版本"), cell: (each) => each.version },
          { heading: say("By", "发布者"), cell: (each) => each.author ?? "npupool" },
          { heading: say("Published", "发布时间"), cell: (each) => formatTime(each.created_at) },
        ]}
      />
    </Card>
  );
}

export function ProblemPage({ id }: { id: string }): JSX.Element {
  const resource = useGet<WholeProblem>(path`/admin/problems/${id}`);
  const view = (
    <a class="button" href={path`/problems/${id}`}>
      {say("As learners see it", "学员视图")}
    </a>
  );
  return (
    <StaffPage
      title={resource.value ? said(resource.value, "title") : id}
      subtitle={id}
      actions={view}
    >
      <Loaded resource={resource}>
        {(problem) => (
          <>
            <SimilarPairs problem={id} />
            <Cases {...problem} />
            <Versions id={id} />
          </>
        )}
      </Loaded>
    </StaffPage>
  );
}
