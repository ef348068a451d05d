/** One's exams and certificates. */
import type { JSX } from "preact";

import { JobLink } from "../components/job-table";
import { Card, Facts, LoadedPage, Page } from "../components/layout";
import { Badge, Notice } from "../components/status";
import { PagedTable, Table } from "../components/table";
import { VerdictBadge } from "../components/verdict";
import { path } from "../lib/api";
import type { Certificate, OwnExam, ProblemStanding } from "../lib/api-types";
import { attemptsLeft } from "../lib/exam";
import { formatPassMark, formatScore, formatTime, NOTHING } from "../lib/format";
import { backendName, term } from "../lib/glossary";
import { useGet, usePaged } from "../lib/hooks";
import { said, say } from "../lib/language";
import { useProblemTitles } from "../lib/problem";

function State({ standing: { passed, state } }: OwnExam): JSX.Element {
  if (passed) return <Badge tone="good">{say("Passed", "已通过")}</Badge>;
  return <Badge tone={state === "open" ? "info" : "neutral"}>{term("ExamState", state)}</Badge>;
}

function Certificates(): JSX.Element {
  return (
    <Card title={say("Certificates", "证书")}>
      <PagedTable
        list={usePaged<Certificate>("/certificates")}
        empty={say(
          "Pass an exam, and its certificate appears here.",
          "通过考试后，证书会显示在这里。",
        )}
        columns={[
          {
            heading: say("Certificate", "证书"),
            cell: ({ id, signed }) => (
              <a href={path`/certificates/${id}`}>{said(signed, "title")}</a>
            ),
          },
          {
            heading: say("State", "状态"),
            cell: ({ state, corrected }) => (
              <>
                <Badge tone={state === "valid" ? "good" : "bad"}>
                  {term("CertificateState", state)}
                </Badge>{" "}
                {corrected && <small>{say("with your former details", "更正前的信息")}</small>}
              </>
            ),
          },
          {
            heading: say("Score", "得分"),
            cell: ({ signed }) => formatScore(signed.score),
            kind: "number",
          },
          {
            heading: say("Issued", "签发时间"),
            cell: ({ signed }) => formatTime(signed.issued_at),
            kind: "number",
          },
        ]}
      />
    </Card>
  );
}

export function ExamsPage(): JSX.Element {
  return (
    <Page title={say("Exams", "考试")}>
      <Card>
        <PagedTable
          list={usePaged<OwnExam>("/exams")}
          empty={say("You have no exams.", "暂无考试。")}
          columns={[
            {
              heading: say("Exam", "考试"),
              cell: (exam) => <a href={path`/exams/${exam.id}`}>{said(exam, "title")}</a>,
            },
            { heading: say("State", "状态"), cell: State },
            {
              heading: say("Score", "得分"),
              cell: (exam) => formatScore(exam.standing.score),
              kind: "number",
            },
            {
              heading: say("Pass mark", "及格线"),
              cell: (exam) => formatPassMark(exam.pass_mark),
              kind: "number",
            },
            {
              heading: say("Closes", "截止时间"),
              cell: (exam) => formatTime(exam.standing.closes_at),
              kind: "number",
            },
          ]}
        />
      </Card>
      <Certificates />
    </Page>
  );
}

function Problems({ id, standing }: OwnExam): JSX.Element {
  const titleOf = useProblemTitles();
  // From an open exam, a submission that would not count is refused rather than graded for nothing.
  const target = ({ problem }: ProblemStanding): string =>
    standing.state === "open" ? path`/problems/${problem}?exam=${id}` : path`/problems/${problem}`;
  return (
    <Table
      rows={standing.problems}
      columns={[
        {
          heading: say("Problem", "题目"),
          cell: (entry) => <a href={target(entry)}>{titleOf(entry.problem)}</a>,
        },
        {
          heading: say("Best result", "最好成绩"),
          cell: (entry) => (entry.verdict ? <VerdictBadge of={entry} /> : NOTHING),
        },
        { heading: say("Job", "作业"), cell: ({ job }) => (job ? <JobLink id={job} /> : NOTHING) },
        {
          heading: say("Score", "得分"),
          cell: (entry) => formatScore(entry.score),
          kind: "number",
        },
        {
          heading: say("Attempts used", "已用次数"),
          cell: (entry) => entry.attempts_used,
          kind: "number",
        },
        { heading: say("Attempts left", "剩余提交次数"), cell: attemptsLeft, kind: "number" },
      ]}
    />
  );
}

function Exam(exam: OwnExam): JSX.Element {
  const { certificate, revoked_certificate, score, closes_at } = exam.standing;
  const open = certificate && (
    <a class="button primary" href={path`/certificates/${certificate}`}>
      {say("Open the certificate", "查看证书")}
    </a>
  );
  return (
    <Page title={said(exam, "title")} actions={open}>
      {revoked_certificate && (
        <Notice tone="bad">
          {say("Your certificate was revoked. ", "你的证书已被撤销。")}
          <a href={path`/certificates/${revoked_certificate}`}>{say("See it", "查看详情")}</a>
        </Notice>
      )}
      <Card>
        <Facts
          facts={[
            [say("State", "状态"), <State {...exam} />],
            [say("Your score", "你的得分"), formatScore(score)],
            [say("Pass mark", "及格线"), formatPassMark(exam.pass_mark)],
            [say("Opens", "开始时间"), exam.opens_at && formatTime(exam.opens_at)],
            [say("Closes", "截止时间"), closes_at ? formatTime(closes_at) : say("Never", "不限")],
            [
              say("Backend that counts", "计分的后端"),
              exam.backend ? backendName(exam.backend) : say("Either", "不限"),
            ],
            ["SoC", exam.soc],
          ]}
        />
      </Card>
      <Card title={say("Problems", "题目")}>
        <Problems {...exam} />
        <small>
          {say(
            "Your score is the mean of your best score on each problem. Practice uses no attempt.",
            "考试得分是各题最好成绩的平均值。练习不计提交次数。",
          )}
        </small>
      </Card>
    </Page>
  );
}

export function ExamPage({ id }: { id: string }): JSX.Element {
  return (
    <LoadedPage title={say("Exam", "考试")} resource={useGet<OwnExam>(path`/exams/${id}`)}>
      {(exam) => <Exam {...exam} />}
    </LoadedPage>
  );
}
