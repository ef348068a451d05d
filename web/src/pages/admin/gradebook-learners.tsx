/** Each learner's results, with their extensions and certificates. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ActionButton, type Fields, Form, Input } from "../../components/form";
import { Card } from "../../components/layout";
import { Badge } from "../../components/status";
import { type Column, Table } from "../../components/table";
import { VerdictBadge } from "../../components/verdict";
import { api, path } from "../../lib/api";
import type { Exam, Gradebook, Standing } from "../../lib/api-types";
import { formatScore, formatTime, NOTHING } from "../../lib/format";
import { say } from "../../lib/language";
import { useProblemTitles } from "../../lib/problem";
import { changeIfAgreed } from "./exam-change";
import { SearchBox, TimeInput, timeOf } from "./fields";
import { RowActions, UserLink } from "./frame";

const SHOWN_LEARNERS = 200;

function Result({ result }: { result?: Standing["problems"][number] }): JSX.Element {
  if (!result) return <>{NOTHING}</>;
  const { job, score, attempts_used, late } = result;
  const counts = [
    attempts_used > 0 && say(`${attempts_used}×`, `${attempts_used} 次`),
    late > 0 && say(`${late} late`, `迟交 ${late} 次`),
  ];
  return (
    <>
      {job ? (
        <a href={path`/jobs/${job}`}>
          {formatScore(score)} <VerdictBadge of={result} />
        </a>
      ) : (
        NOTHING
      )}{" "}
      <small>{counts.filter(Boolean).join(" · ")}</small>
    </>
  );
}

function Outcome({ passed, certificate, revoked_certificate }: Standing): JSX.Element {
  if (revoked_certificate) return <Badge tone="bad">{say("Revoked", "已撤销")}</Badge>;
  if (certificate)
    return <a href={path`/certificates/${certificate}`}>{say("Certificate", "证书")}</a>;
  return <>{passed ? say("Passed", "已通过") : NOTHING}</>;
}

async function revoke(certificate: string): Promise<void> {
  const reason = prompt(
    say(
      "Why? The certificate's public page will say it.",
      "请填写原因，它会显示在证书的公开页面上。",
    ),
  );
  if (reason !== null) await api.post(path`/admin/certificates/${certificate}/revoke`, { reason });
}

function CertificateAction({
  learner,
  onDone,
}: {
  learner: Standing;
  onDone: () => void;
}): JSX.Element | null {
  const { certificate, revoked_certificate: revoked } = learner;
  if (revoked) {
    return (
      <ActionButton
        onClick={() => api.post(path`/admin/certificates/${revoked}/restore`).then(onDone)}
      >
        {say("Restore", "恢复证书")}
      </ActionButton>
    );
  }
  return certificate ? (
    <ActionButton look="danger" onClick={() => revoke(certificate).then(onDone)}>
      {say("Revoke", "撤销证书")}
    </ActionButton>
  ) : null;
}

interface ExtensionProps {
  exam: Exam;
  learner: Standing;
  onDone: () => void;
}

function Extension({ exam, learner, onDone }: ExtensionProps): JSX.Element {
  const name = learner.display_name ?? learner.name;
  const save = async ({ closes_at, extra_attempts }: Fields): Promise<void> => {
    const extension = {
      user: learner.name,
      closes_at: timeOf(closes_at),
      extra_attempts: Number(extra_attempts ?? 0),
    };
    const isSaved = await changeIfAgreed({
      title: say("Save this extension?", "要保存这次放宽吗？"),
      route: path`/admin/exams/${exam.id}/extensions`,
      send: (route) => api.post(route, extension),
    });
    if (isSaved) onDone();
  };
  return (
    <dialog ref={(dialog) => void (dialog?.open === false && dialog.showModal())} onClose={onDone}>
      <Card
        title={say(`More for ${name}`, `为 ${name} 放宽限制`)}
        actions={
          <button class="quiet" onClick={onDone}>
            {say("Close", "关闭")}
          </button>
        }
      >
        <Form button={say("Save", "保存")} onSubmit={save}>
          <TimeInput
            label={say("Their own closing time", "个人截止时间")}
            name="closes_at"
            value={learner.closes_at === exam.closes_at ? null : learner.extended_to}
          />
          <Input
            label={say("Extra attempts for each problem", "每题额外的提交次数")}
            name="extra_attempts"
            type="number"
            min={0}
            defaultValue={String(learner.extra_attempts)}
          />
        </Form>
      </Card>
    </dialog>
  );
}

function Learner(learner: Standing): JSX.Element {
  const { extended_to, extra_attempts } = learner;
  const given = [
    extended_to && say(`until ${formatTime(extended_to)}`, `延期至 ${formatTime(extended_to)}`),
    extra_attempts > 0 && say(`attempts +${extra_attempts}`, `次数 +${extra_attempts}`),
  ].filter(Boolean);
  return (
    <div>
      <UserLink {...learner} />
      {given.length > 0 && (
        <p class="muted">
          <small>{given.join(" · ")}</small>
        </p>
      )}
    </div>
  );
}

function resultColumns({ problems }: Exam, titleOf: (id: string) => string): Column<Standing>[] {
  return [
    { heading: say("Learner", "学员"), cell: Learner },
    {
      heading: say("Student number", "学号"),
      cell: (learner) => learner.student_number ?? NOTHING,
    },
    ...problems.map((id) => ({
      heading: titleOf(id),
      cell: (learner: Standing) => (
        <Result result={learner.problems.find(({ problem }) => problem === id)} />
      ),
    })),
    { heading: say("Score", "总分"), cell: ({ score }) => formatScore(score), kind: "number" },
    { heading: say("Outcome", "结果"), cell: (learner) => <Outcome {...learner} /> },
  ];
}

export function Learners({
  gradebook,
  reload,
}: {
  gradebook: Gradebook;
  reload: () => void;
}): JSX.Element {
  const { exam, learners } = gradebook;
  const titleOf = useProblemTitles();
  const [search, setSearch] = useState("");
  const [extended, setExtended] = useState<Standing>();
  const found = learners.filter(({ name, display_name, student_number }) =>
    [name, display_name, student_number].some((text) => text?.toLowerCase().includes(search)),
  );
  const hasLimits = exam.closes_at !== null || exam.attempt_limit !== null;
  const actions = (learner: Standing): JSX.Element => (
    <RowActions>
      <CertificateAction learner={learner} onDone={reload} />
      {hasLimits && <button onClick={() => setExtended(learner)}>{say("Extend", "放宽")}</button>}
    </RowActions>
  );
  const endExtension = (): void => {
    setExtended(undefined);
    reload();
  };
  return (
    <Card
      title={say("Learners", "学员")}
      actions={<SearchBox onSearch={(text) => setSearch(text.toLowerCase())} />}
    >
      <Table
        rows={found.slice(0, SHOWN_LEARNERS)}
        columns={[...resultColumns(exam, titleOf), { heading: "", cell: actions }]}
      />
      {found.length > SHOWN_LEARNERS && (
        <p class="muted">
          {say(
            `These are the first ${SHOWN_LEARNERS} of ${found.length}. Search, or export them all.`,
            `共 ${found.length} 人，这里显示前 ${SHOWN_LEARNERS} 人。可以搜索，或导出全部。`,
          )}
        </p>
      )}
      {extended && <Extension exam={exam} learner={extended} onDone={endExtension} />}
    </Card>
  );
}
