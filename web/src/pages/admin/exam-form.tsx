/** An exam's terms, for a new exam or an old one. */
import type { JSX } from "preact";

import { Checkbox, Field, type Fields, Form, Input } from "../../components/form";
import { api, type Page, path } from "../../lib/api";
import type { Exam, ProblemSummary } from "../../lib/api-types";
import { backendName, namesOf } from "../../lib/glossary";
import { useGet } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { navigate } from "../../lib/router";
import { changeIfAgreed, type Terms } from "./exam-change";
import { GroupInput, numberOf, TimeInput, timeOf } from "./fields";

function termsOf(fields: Fields, form: HTMLFormElement): Terms {
  return {
    title: fields.title ?? fields.title_zh,
    title_zh: fields.title_zh ?? fields.title,
    problems: new FormData(form).getAll("problems") as string[],
    pass_mark: numberOf(fields.pass_mark),
    opens_at: timeOf(fields.opens_at),
    closes_at: timeOf(fields.closes_at),
    attempt_limit: numberOf(fields.attempt_limit),
    group: fields.group ?? null,
    backend: fields.backend ?? null,
    soc: fields.soc ?? null,
  };
}

/** The form knows neither the order of problems nor parts of a second. */
function roughly(key: string, value: Terms[string]): unknown {
  if (Array.isArray(value)) return [...value].sort().join();
  return key.endsWith("_at") && value ? String(value).slice(0, 19) : value;
}

/** What was left as it was is not sent, so that an old tab undoes nobody's change. */
function editsOf(terms: Terms, exam: Exam): Terms {
  const old: Terms = { ...exam };
  return Object.fromEntries(
    Object.entries(terms).filter(([key, value]) => roughly(key, value) !== roughly(key, old[key])),
  );
}

function ProblemChoice({ chosen = [] }: { chosen?: string[] }): JSX.Element {
  const problems = useGet<Page<ProblemSummary>>("/problems").value?.items ?? [];
  return (
    <fieldset class="choices">
      <legend>{say("Problems", "题目")}</legend>
      {problems.map((problem) => (
        <Checkbox
          name="problems"
          value={problem.id}
          defaultChecked={chosen.includes(problem.id)}
          label={said(problem, "title")}
        />
      ))}
    </fieldset>
  );
}

function Names({ exam }: { exam?: Exam }): JSX.Element {
  return (
    <div class="fields">
      {!exam && <Input label={say("Id", "标识")} name="id" placeholder="spring-camp" required />}
      <Input label={say("Title in English", "英文名称")} name="title" defaultValue={exam?.title} />
      <Input
        label={say("Title in Chinese", "中文名称")}
        name="title_zh"
        defaultValue={exam?.title_zh}
      />
    </div>
  );
}

function Rules({ exam }: { exam?: Exam }): JSX.Element {
  return (
    <div class="fields">
      <TimeInput
        label={say("Opens", "开始时间")}
        name="opens_at"
        value={exam?.opens_at}
        hint={say("In your time zone. Empty is at once.", "按你所在的时区。不填则立即开始。")}
      />
      <TimeInput
        label={say("Closes", "截止时间")}
        name="closes_at"
        value={exam?.closes_at}
        hint={say("Empty is never.", "不填则不截止。")}
      />
      <GroupInput value={exam?.group} hint={say("Empty is open to all.", "不填则对所有人开放。")} />
      <Input
        label={say("Pass mark", "及格分")}
        name="pass_mark"
        type="number"
        step={0.01}
        required
        defaultValue={String(exam?.pass_mark ?? 100)}
        hint={say("For the mean of the best scores.", "按各题最高分的平均值计算。")}
      />
      <Input
        label={say("Attempts for each problem", "每题提交次数")}
        name="attempt_limit"
        type="number"
        min={1}
        defaultValue={exam?.attempt_limit?.toString()}
        hint={say("Empty is no limit.", "不填则不限。")}
      />
      <Field label={say("Backend that counts", "计分的后端")}>
        <select name="backend">
          <option value="">{say("Either", "均可")}</option>
          {namesOf("Backend").map((backend) => (
            <option value={backend} selected={backend === exam?.backend}>
              {backendName(backend)}
            </option>
          ))}
        </select>
      </Field>
      <Input
        label="SoC"
        name="soc"
        defaultValue={exam?.soc ?? ""}
        hint={say("Empty is any.", "不填则不限。")}
      />
    </div>
  );
}

export function ExamForm({ exam }: { exam?: Exam }): JSX.Element {
  const save = async (fields: Fields, form: HTMLFormElement): Promise<void> => {
    const terms = termsOf(fields, form);
    const { id } = exam ?? (await api.post<Exam>("/admin/exams", { id: fields.id, ...terms }));
    const isSaved =
      !exam ||
      (await changeIfAgreed({
        title: say("Save these terms?", "要保存这些设置吗？"),
        route: path`/admin/exams/${id}`,
        send: (route) => api.patch(route, editsOf(terms, exam)),
        matters: ({ state }) => state !== exam.state && state !== "open",
      }));
    if (isSaved) navigate(path`/admin/exams/${id}`);
  };
  return (
    <Form button={exam ? say("Save", "保存") : say("Open the exam", "开设考试")} onSubmit={save}>
      <Names exam={exam} />
      <ProblemChoice chosen={exam?.problems} />
      <Rules exam={exam} />
    </Form>
  );
}
