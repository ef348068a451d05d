/** Where a job stands: its verdict in a sentence, its stages, and what it means for an exam. */
import type { JSX } from "preact";

import { Card, Facts } from "../../components/layout";
import { Notice, type Tone } from "../../components/status";
import { outcomeOf, toneOf } from "../../components/verdict";
import { path } from "../../lib/api";
import type { DemandState, Job, Stage, StageState } from "../../lib/api-types";
import { formatScore, formatSeconds } from "../../lib/format";
import { backendName, term } from "../../lib/glossary";
import { said, say } from "../../lib/language";

const MARKS: Record<StageState | DemandState, [Tone, string]> = {
  done: ["good", "✓"],
  passed: ["good", "✓"],
  failed: ["bad", "✕"],
  running: ["info", "…"],
  not_reached: ["neutral", "–"],
};

function Mark({ state, words }: { state: keyof typeof MARKS; words: string }): JSX.Element {
  const [tone, sign] = MARKS[state];
  return (
    <span class={`mark ${tone}`} role="img" aria-label={words}>
      {sign}
    </span>
  );
}

function Stages({ stages }: { stages: Stage[] }): JSX.Element {
  return (
    <ol class="steps" aria-label={say("Stages", "阶段")}>
      {stages.map(({ name, state, wall_ms }) => (
        <li>
          <Mark state={state} words={term("StageState", state)} /> {term("StageKind", name)}
          {wall_ms != null && <small>{formatSeconds(wall_ms / 1000)}</small>}
        </li>
      ))}
    </ol>
  );
}

function Headline({ job }: { job: Job }): JSX.Element {
  const { waiting } = job;
  return (
    <div class={`verdict ${toneOf(job)}`} role="status">
      <h2>
        {outcomeOf(job)}
        {waiting && say(`: number ${waiting.place} in line`, `：第 ${waiting.place} 位`)}
      </h2>
      <p>{said(waiting ?? job, "message")}</p>
    </div>
  );
}

function ExamReport({ job: { attempts = [], demands = [] } }: { job: Job }): JSX.Element {
  return (
    <>
      {attempts.map((attempt) => (
        <Notice tone={attempt.certificate ? "good" : "neutral"}>
          <a href={path`/exams/${attempt.exam}`}>{said(attempt, "title")}</a>
          {say(": ", "：")}
          {said(attempt, "message")}{" "}
          {attempt.certificate && (
            <a href={path`/certificates/${attempt.certificate}`}>
              <strong>{say("Open the certificate", "查看证书")}</strong>
            </a>
          )}
        </Notice>
      ))}
      {attempts.length > 0 && demands.length > 0 && (
        <ul class="steps" aria-label={say("The certification's demands", "认证要求")}>
          {demands.map((demand) => (
            <li>
              <Mark state={demand.state} words={term("DemandState", demand.state)} />{" "}
              {said(demand, "message")}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function Summary({ job }: { job: Job }): JSX.Element {
  const isFinished = job.state === "finished";
  return (
    <Card>
      <Headline job={job} />
      {job.notes.map((note) => (
        <Notice>{said(note, "message")}</Notice>
      ))}
      <ExamReport job={job} />
      {job.command && <pre>{job.command}</pre>}
      {job.state !== "queued" && (
        <Facts
          facts={[
            [say("Score", "得分"), job.score !== null && formatScore(job.score)],
            [say("Exit code", "退出码"), job.exit_code],
            [say("Backend", "后端"), job.backend && backendName(job.backend)],
            ["SoC", job.soc],
            [say("Card time", "卡时"), isFinished && formatSeconds(job.card_seconds)],
            [say("Stages", "阶段"), job.stages.length > 0 && <Stages stages={job.stages} />],
          ]}
        />
      )}
    </Card>
  );
}
