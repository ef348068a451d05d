/** Sends a project from the learner's computer, and goes to its job. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { DropZone } from "../components/dropzone";
import { Checkbox, Field, type Fields, Form, Input } from "../components/form";
import { Card, Page } from "../components/layout";
import { ProblemOptions } from "../components/problem-options";
import { Notice } from "../components/status";
import { path } from "../lib/api";
import type { Job } from "../lib/api-types";
import { backendName, namesOf } from "../lib/glossary";
import { say } from "../lib/language";
import type { Project } from "../lib/project";
import { address, navigate } from "../lib/router";
import { upload } from "../lib/upload";

function ProblemChoice(): JSX.Element {
  return (
    <Field label={say("Problem", "题目")}>
      <select name="problem">
        <option value="">{say("By the operator's name", "按算子名自动选择")}</option>
        <ProblemOptions />
      </select>
    </Field>
  );
}

function KindChoice({ onChange }: { onChange: (kind: string) => void }): JSX.Element {
  return (
    <Field label={say("What to do", "要做什么")}>
      <select name="kind" onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="submit">{say("Grade it", "评测")}</option>
        <option value="build">{say("Only build it", "只编译")}</option>
        <option value="test">{say("Run its own test", "运行工程自带的测试")}</option>
        <option value="exec">{say("Run a command in it", "在工程中运行命令")}</option>
      </select>
    </Field>
  );
}

function TargetChoice({ isGraded }: { isGraded: boolean }): JSX.Element {
  return (
    <details>
      <summary>{say("Backend and chip", "后端与芯片")}</summary>
      <div class="stack">
        <Field label={say("Backend", "后端")}>
          <select name="backend">
            <option value="">{say("The pool's default", "资源池默认")}</option>
            {namesOf("Backend").map((backend) => (
              <option value={backend}>{backendName(backend)}</option>
            ))}
          </select>
        </Field>
        <Input
          label="SoC"
          name="soc"
          hint={say(
            "Such as Ascend910B1. By default, the project's own.",
            "如 Ascend910B1。默认使用工程中配置的芯片。",
          )}
        />
        {isGraded && (
          <Checkbox
            name="precheck"
            value="0"
            label={say(
              "Skip the precheck on the CPU model, and go straight to a card",
              "跳过 CPU 模型上的预检，直接上卡运行",
            )}
          />
        )}
      </div>
    </details>
  );
}

/** Without a problem, it also offers the jobs that need none. */
export function SubmitForm({ problem }: { problem?: string }): JSX.Element {
  const [project, setProject] = useState<Project>();
  const [kind, setKind] = useState("submit");
  const [wasTried, setTried] = useState(false);
  const [share, setShare] = useState<number>();
  const submit = async (fields: Fields): Promise<void> => {
    setTried(true);
    if (!project) return;
    const archive = await project.archive();
    const exam = fields.practice ? null : address.value.searchParams.get("exam");
    const query = { problem, exam, ...fields };
    try {
      setShare(0);
      const job = await upload<Job>({ route: "/jobs", query, archive, onProgress: setShare });
      navigate(path`/jobs/${job.id}`);
    } finally {
      setShare(undefined);
    }
  };
  return (
    <Form button={say("Submit", "提交")} onSubmit={submit}>
      <DropZone project={project} onChange={setProject} />
      {wasTried && !project && (
        <Notice tone="bad">
          {say("Choose a folder or an archive first.", "请先选择文件夹或压缩包。")}
        </Notice>
      )}
      {!problem && <KindChoice onChange={setKind} />}
      {!problem && kind === "submit" && <ProblemChoice />}
      {(kind === "build" || kind === "test") && (
        <Input
          label={say("Operator", "算子")}
          name="op"
          hint={say("Only for a repository of many operators.", "仅在上传含多个算子的仓库时填写。")}
        />
      )}
      {kind === "exec" && (
        <Input
          label={say("Command", "命令")}
          name="command"
          placeholder="bash run.sh -r cpu -v Ascend910B1"
          required
        />
      )}
      {kind === "submit" && (
        <Checkbox
          name="practice"
          value="1"
          label={say(
            "Practice: public cases only, uses no attempt",
            "练习：只运行公开用例，不计提交次数",
          )}
        />
      )}
      <TargetChoice isGraded={kind === "submit"} />
      {share !== undefined && <progress value={share} aria-label={say("Uploading", "正在上传")} />}
    </Form>
  );
}

export function SubmitPage(): JSX.Element {
  return (
    <Page
      width="medium"
      title={say("Submit a project", "提交工程")}
      subtitle={say(
        "Send it as it is. The paths in its CMake files do not matter.",
        "原样提交即可，CMake 文件里的路径无需修改。",
      )}
    >
      <Card>
        <SubmitForm />
      </Card>
    </Page>
  );
}
