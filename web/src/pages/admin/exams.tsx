/** The list of exams, and the frame of one exam's pages. */
import type { ComponentChildren, JSX } from "preact";

import { ActionButton } from "../../components/form";
import { Card, Tabs } from "../../components/layout";
import { Badge, Loaded } from "../../components/status";
import { PagedTable } from "../../components/table";
import { api, path } from "../../lib/api";
import type { Exam } from "../../lib/api-types";
import { formatTime } from "../../lib/format";
import { term } from "../../lib/glossary";
import { useGet, usePaged } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { useProblemTitles } from "../../lib/problem";
import { navigate } from "../../lib/router";
import { ExamForm } from "./exam-form";
import { DeletedExams, History } from "./exam-history";
import { StaffPage } from "./frame";

export function ExamsPage(): JSX.Element {
  const titleOf = useProblemTitles();
  return (
    <StaffPage title={say("Exams", "考试")}>
      <Card>
        <PagedTable
          list={usePaged<Exam>("/exams")}
          columns={[
            {
              heading: say("Exam", "考试"),
              cell: (exam) => <a href={path`/admin/exams/${exam.id}`}>{said(exam, "title")}</a>,
              kind: "prose",
            },
            {
              heading: say("State", "状态"),
              cell: ({ state }) => (
                <Badge tone={state === "open" ? "info" : "neutral"}>
                  {term("ExamState", state)}
                </Badge>
              ),
            },
            {
              heading: say("Problems", "题目"),
              cell: (exam) => exam.problems.map(titleOf).join(say(", ", "、")),
              kind: "prose",
            },
            { heading: say("Group", "分组"), cell: (exam) => exam.group ?? say("All", "所有人") },
            { heading: say("Opens", "开始时间"), cell: (exam) => formatTime(exam.opens_at) },
            { heading: say("Closes", "截止时间"), cell: (exam) => formatTime(exam.closes_at) },
          ]}
        />
      </Card>
      <Card title={say("New exam", "新建考试")}>
        <ExamForm />
      </Card>
      <DeletedExams />
    </StaffPage>
  );
}

interface ExamFrameProps {
  id: string;
  actions?: ComponentChildren;
  children: (exam: Exam, reload: () => void) => ComponentChildren;
}

export function ExamFrame({ id, actions, children }: ExamFrameProps): JSX.Element {
  const resource = useGet<Exam>(path`/exams/${id}`);
  const exam = resource.value;
  const home = path`/admin/exams/${id}`;
  return (
    <StaffPage
      title={exam ? said(exam, "title") : say("Exam", "考试")}
      subtitle={exam && [id, term("ExamState", exam.state), exam.group].filter(Boolean).join(" · ")}
      actions={actions}
    >
      <Tabs
        label={say("This exam", "本场考试")}
        links={[
          [home, say("Gradebook", "成绩册")],
          [`${home}/terms`, say("Terms", "考试设置")],
          [`${home}/regrades`, say("Regrades", "重新评测")],
        ]}
      />
      <Loaded resource={resource}>{(loaded) => children(loaded, resource.reload)}</Loaded>
    </StaffPage>
  );
}

export function TermsPage({ id }: { id: string }): JSX.Element {
  const remove = (
    <ActionButton
      look="danger"
      confirm={say(
        "Delete this exam? Learners will no longer see it. It can be brought back from the list of exams.",
        "要删除这场考试吗？学员将不再看到它。之后可以在考试列表页恢复。",
      )}
      onClick={() => api.delete(path`/admin/exams/${id}`).then(() => navigate("/admin/exams"))}
    >
      {say("Delete the exam", "删除考试")}
    </ActionButton>
  );
  return (
    <ExamFrame id={id} actions={remove}>
      {(exam, reload) => (
        <>
          <Card>
            <ExamForm key={JSON.stringify(exam)} exam={exam} />
          </Card>
          <History id={id} onUndone={reload} />
        </>
      )}
    </ExamFrame>
  );
}
