/** One problem's pages: its statement, its starter, one's jobs for it, and its leaderboards. */
import type { ComponentChildren, JSX } from "preact";

import { ActionButton } from "../../components/form";
import { JobTable } from "../../components/job-table";
import { Card, Facts, LoadedPage, Page, Tabs } from "../../components/layout";
import { Markdown } from "../../components/markdown";
import { Loaded, Notice } from "../../components/status";
import { path } from "../../lib/api";
import type { Problem } from "../../lib/api-types";
import { pack } from "../../lib/archive";
import { download } from "../../lib/download";
import { useGet } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import type { Route } from "../../lib/router";
import { SubmitForm } from "../submit";
import { Leaderboards } from "./leaderboards";
import { AttemptsLeft, BestResult, useProgress } from "./progress";

function Standing({ problem }: { problem: string }): JSX.Element {
  return (
    <Loaded resource={useProgress()}>
      {(progress) => (
        <Facts
          facts={[
            [say("Best result", "最好成绩"), <BestResult progress={progress} problem={problem} />],
            [
              say("Attempts left", "剩余提交次数"),
              <AttemptsLeft progress={progress} problem={problem} />,
            ],
          ]}
        />
      )}
    </Loaded>
  );
}

function Statement({ problem }: { problem: Problem }): JSX.Element {
  const forbidden = problem.forbidden_calls?.join(", ");
  return (
    <div class="stack with-aside">
      <Card>
        {forbidden && (
          <Notice tone="warning">
            {say(`This problem forbids calls of ${forbidden}.`, `本题禁止调用 ${forbidden}。`)}
          </Notice>
        )}
        <Markdown text={said(problem, "statement")} />
      </Card>
      <div class="stack">
        <Card>
          <Standing problem={problem.id} />
        </Card>
        <Card title={say("Submit from your computer", "从本机提交")}>
          <SubmitForm problem={problem.id} />
        </Card>
      </div>
    </div>
  );
}

function Starter({ problem: { id, starter } }: { problem: Problem }): JSX.Element {
  const files = Object.entries(starter);
  const save = async (): Promise<void> => {
    const inFolder = files.map(([name, text]) => ({ path: `${id}/${name}`, bytes: text }));
    download(new File([await pack(inFolder)], `${id}.tar.gz`));
  };
  return (
    <Card
      title={say("Starter", "起始工程")}
      actions={
        <ActionButton onClick={save}>{say("Download the starter", "下载起始工程")}</ActionButton>
      }
    >
      {files.map(([name, text]) => (
        <details open>
          <summary>
            <code>{name}</code>
          </summary>
          <pre tabIndex={0}>{text}</pre>
        </details>
      ))}
    </Card>
  );
}

function Frame({
  problem,
  children,
}: {
  problem: Problem;
  children: ComponentChildren;
}): JSX.Element {
  const home = path`/problems/${problem.id}`;
  const edit = (
    <a class="button primary" href={path`/workspaces?problem=${problem.id}`}>
      {say("Open in a workspace", "在工作区中打开")}
    </a>
  );
  return (
    <Page
      title={said(problem, "title")}
      subtitle={`${problem.id} · ${problem.operator}`}
      actions={edit}
    >
      <Tabs
        label={say("This problem", "本题")}
        links={[
          [home, say("Statement", "题目说明")],
          [`${home}/starter`, say("Starter", "起始工程")],
          [`${home}/jobs`, say("My jobs", "我的作业")],
          [`${home}/leaderboards`, say("Leaderboards", "排行榜")],
        ]}
      />
      {children}
    </Page>
  );
}

function tab(suffix: string, draw: (problem: Problem) => JSX.Element): Route {
  return {
    path: `/problems/{id}${suffix}`,
    page: function ProblemPage({ id }) {
      return (
        <LoadedPage title={id} resource={useGet<Problem>(path`/problems/${id}`)}>
          {(problem) => <Frame problem={problem}>{draw(problem)}</Frame>}
        </LoadedPage>
      );
    },
  };
}

export const PROBLEM_ROUTES = [
  tab("", (problem) => <Statement problem={problem} />),
  tab("/starter", (problem) => <Starter problem={problem} />),
  tab("/leaderboards", ({ id }) => <Leaderboards problem={id} />),
  tab("/jobs", ({ id }) => (
    <Card>
      <JobTable query={{ problem: id }} />
    </Card>
  )),
];
