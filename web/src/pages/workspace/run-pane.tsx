/** The buttons and the command line that start jobs, above what the latest one says. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { fieldsOf } from "../../components/form";
import { Failure } from "../../components/status";
import { api, path, type Query, Refusal } from "../../lib/api";
import type { Job } from "../../lib/api-types";
import { backendName, namesOf } from "../../lib/glossary";
import { useAction } from "../../lib/hooks";
import { say } from "../../lib/language";
import { tellOtherTabs } from "./elsewhere";
import { saveAll } from "./open-files";

/** A line of plain words runs as it is. The pool expands nothing, so any other needs a shell. */
function commandOf(line: string): string {
  if (/^[\w./ -]+$/.test(line) && !/^\s*(cd|source|export|\.) /.test(line)) return line;
  return `bash -c '${line.replaceAll("'", String.raw`'\''`)}'`;
}

function buttons(): { label: string; hint: string; query: Query }[] {
  return [
    {
      label: say("Build", "编译"),
      hint: say("Builds and installs the operator", "编译并安装算子"),
      query: { kind: "build" },
    },
    {
      label: say("Test", "测试"),
      hint: say("Runs the project's own test", "运行工程自带的测试"),
      query: { kind: "test" },
    },
    {
      label: say("Practice", "练习"),
      hint: say("Runs the public cases, and uses no attempt", "只运行公开用例，不计提交次数"),
      query: { practice: true },
    },
  ];
}

interface RunPaneProps {
  workspace: string;
  onStarted: (job: Job) => void;
  onUnsaved: (path: string) => void;
  children: ComponentChildren;
}

export function RunPane({ workspace, onStarted, onUnsaved, children }: RunPaneProps): JSX.Element {
  const [backend, setBackend] = useState("");
  const start = useAction(async (query: Query) => {
    const [unsaved] = await saveAll(workspace);
    if (unsaved) {
      onUnsaved(unsaved.path);
      throw new Refusal(
        `No job was started, because ${unsaved.path} could not be saved.`,
        `${unsaved.path} 未能保存，因此没有启动作业。`,
      );
    }
    const route = path`/workspaces/${workspace}/jobs`;
    onStarted(await api.post<Job>(route, undefined, { ...query, backend }));
    tellOtherTabs(workspace);
  });
  const runCommand = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    start.run({ kind: "exec", command: commandOf(fieldsOf(event.currentTarget).command ?? "") });
  };
  return (
    <section class="pane run-pane" aria-label={say("Run", "运行")}>
      <header aria-busy={start.isBusy}>
        {buttons().map(({ label, hint, query }) => (
          <button title={hint} onClick={() => start.run(query)}>
            {label}
          </button>
        ))}
        <button class="primary" onClick={() => start.run({})}>
          {say("Submit", "提交")}
        </button>
        <form onSubmit={runCommand}>
          <input
            name="command"
            required
            aria-label={say("Command", "命令")}
            placeholder={say("A command, such as ls -l", "输入命令，如 ls -l")}
            autocapitalize="off"
            spellcheck={false}
          />
          <button>{say("Run", "运行")}</button>
        </form>
      </header>
      <Failure error={start.error} />
      <div class="scrolling">
        {children ?? (
          <p class="empty">
            {say(
              "Practice runs the problem's public cases and uses no attempt. Submit is graded. Editing costs no card time.",
              "“练习”只运行题目的公开用例，不计提交次数；“提交”会正式评测。编辑不消耗卡时。",
            )}
          </p>
        )}
      </div>
      <footer>
        <small>{say("Backend", "后端")}</small>
        <select
          aria-label={say("Backend", "后端")}
          onChange={(event) => setBackend(event.currentTarget.value)}
        >
          <option value="">{say("The pool's default", "资源池默认")}</option>
          {namesOf("Backend").map((name) => (
            <option value={name}>{backendName(name)}</option>
          ))}
        </select>
      </footer>
    </section>
  );
}
