/** What learners do not see of a problem: similar pairs, hidden cases, reference and versions. */
import type { JSX } from "preact";

import { confirmed } from "../../components/confirm";
import { ActionButton } from "../../components/form";
import { Card } from "../../components/layout";
import { PersonName } from "../../components/person";
import { Badge, Loaded } from "../../components/status";
import { PagedTable, Table } from "../../components/table";
import { api, path, Refusal } from "../../lib/api";
import type {
  ProblemCase,
  ProblemChanges,
  ProblemDocument,
  ProblemVersion,
} from "../../lib/api-types";
import { formatTime } from "../../lib/format";
import { useGet, usePaged } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { RowActions, StaffPage } from "./frame";
import { ChangesView } from "./problem-changes";
import { SimilarPairs } from "./similarity";

function shapesOf({ inputs }: ProblemCase): string {
  return inputs
    .map(({ name, dtype, shape }) => `${name}: ${dtype} [${shape?.join(", ") ?? ""}]`)
    .join(" · ");
}

function Cases({ cases, precision, reference }: ProblemDocument): JSX.Element {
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

async function restore(id: string, version: number): Promise<void> {
  const changes = await api.get<ProblemChanges>(path`/admin/problems/${id}/changes`, { version });
  if (!changes.changed) {
    throw new Refusal(
      `Version ${version} is the same as the one in use.`,
      `第 ${version} 版与正在使用的版本相同。`,
    );
  }
  const isAgreed = await confirmed({
    title: say(`Go back to version ${version}?`, `要回到第 ${version} 版吗？`),
    preview: <ChangesView changes={changes} />,
    button: say(`Restore version ${version}`, `恢复第 ${version} 版`),
  });
  if (isAgreed)
    await api.post(path`/admin/problems/${id}/restore`, { version, replaces: changes.replaces });
}

function numberOf({ version, restores }: ProblemVersion): string {
  return restores
    ? say(`${version}, restored from ${restores}`, `${version}（恢复自第 ${restores} 版）`)
    : String(version);
}

interface VersionsProps {
  id: string;
  newest: number;
  onRestored: () => void;
}

function Versions({ id, newest, onRestored }: VersionsProps): JSX.Element {
  const action = ({ version }: ProblemVersion): JSX.Element => (
    <RowActions>
      {version === newest ? (
        <Badge tone="good">{say("In use", "使用中")}</Badge>
      ) : (
        <ActionButton onClick={() => restore(id, version).finally(onRestored)}>
          {say("Restore", "恢复")}
        </ActionButton>
      )}
    </RowActions>
  );
  return (
    <Card title={say("Versions", "版本")}>
      <PagedTable
        list={usePaged<ProblemVersion>(path`/admin/problems/${id}/versions`)}
        columns={[
          { heading: say("Version", "版本"), cell: numberOf },
          {
            heading: say("By", "发布者"),
            cell: ({ author, author_display_name }) => (
              <PersonName name={author ?? "npupool"} display_name={author_display_name} />
            ),
          },
          { heading: say("Published", "发布时间"), cell: (each) => formatTime(each.created_at) },
          { heading: "", cell: action },
        ]}
      />
    </Card>
  );
}

export function ProblemPage({ id }: { id: string }): JSX.Element {
  const resource = useGet<ProblemDocument>(path`/admin/problems/${id}`);
  const view = (
    <a class="button" href={path`/problems/${id}`}>
      {say("As learners see it", "学员视图")}
    </a>
  );
  return (
    <StaffPage
      title={resource.value ? said(resource.value, "title") : id}
      subtitle={
        resource.value &&
        say(`${id}, version ${resource.value.version}`, `${id}，第 ${resource.value.version} 版`)
      }
      actions={view}
    >
      <Loaded resource={resource}>
        {(problem) => (
          <>
            <SimilarPairs problem={id} />
            <Cases {...problem} />
            <Versions
              key={problem.version}
              id={id}
              newest={problem.version ?? 0}
              onRestored={resource.reload}
            />
          </>
        )}
      </Loaded>
    </StaffPage>
  );
}
