/** The chosen file: its editor, whether it is saved, and what to do about a conflict. */
import type { JSX } from "preact";

import { ActionButton } from "../../components/form";
import { Badge, Failure, Loaded, Notice } from "../../components/status";
import { apiUrl, path } from "../../lib/api";
import { formatBytes } from "../../lib/format";
import { useLoad } from "../../lib/hooks";
import type { Finding } from "../../lib/job";
import { say } from "../../lib/language";
import { Editor, type Place } from "./editor";
import { type OpenFile, openFile } from "./open-file";
import { type Entry, isWithin, STATE_FOLDER } from "./workspace";

const EDITABLE_BYTES = 2 << 20;

function SaveState({ file }: { file: OpenFile }): JSX.Element {
  if (file.conflict ?? file.failure) return <Badge tone="bad">{say("Not saved", "未保存")}</Badge>;
  return <small>{file.isSaved ? say("Saved", "已保存") : say("Saving…", "正在保存…")}</small>;
}

function Conflict({ file }: { file: OpenFile }): JSX.Element | null {
  if (!file.conflict) return null;
  const { version, text } = file.conflict;
  return (
    <Notice tone="warning">
      <div class="stack tight">
        {version
          ? say(
              "Another tab or a command changed this file. Which version should stay?",
              "此文件已被另一个标签页或命令修改。要保留哪个版本？",
            )
          : say(
              "Another tab or a command deleted this file.",
              "此文件已被另一个标签页或命令删除。",
            )}
        {text !== undefined && (
          <details>
            <summary>{say("Show the other version", "查看另一个版本")}</summary>
            <pre tabIndex={0}>{text}</pre>
          </details>
        )}
        <div class="row">
          <ActionButton onClick={() => file.keepMine()}>
            {say("Keep mine", "保留我的")}
          </ActionButton>
          <button onClick={() => file.takeTheirs()}>
            {version ? say("Take the other", "采用另一个版本") : say("Drop mine", "放弃我的")}
          </button>
        </div>
      </div>
    </Notice>
  );
}

function NoText({ workspace, entry }: { workspace: string; entry?: Entry }): JSX.Element {
  if (!entry) return <p class="empty">{say("This file is gone.", "此文件已不存在。")}</p>;
  return (
    <p class="empty">
      {say("This file is no text, or too large to edit. ", "此文件不是文本，或过大而无法编辑。")}
      <a href={apiUrl(path`/workspaces/${workspace}/file`, { path: entry.path })} download>
        {say("Download it", "下载")} ({formatBytes(entry.bytes)})
      </a>
    </p>
  );
}

interface FilePaneProps {
  workspace: string;
  place: Place;
  /** Absent if the file was deleted elsewhere. */
  entry?: Entry;
  findings: Finding[];
}

export function FilePane({ workspace, place, entry, findings }: FilePaneProps): JSX.Element {
  const isTooLarge = (entry?.bytes ?? 0) > EDITABLE_BYTES;
  const opened = useLoad(
    async () => (isTooLarge ? null : openFile(workspace, place.path)),
    [entry?.version],
  );
  const isLink = entry?.kind === "link";
  const isReadOnly = isLink || isWithin(place.path, STATE_FOLDER);
  return (
    <section class="pane file-pane">
      <header>
        <code>{place.path}</code>
        {isLink && <small>{say("A link to:", "符号链接，指向：")}</small>}
        {opened.value?.text !== undefined && !isReadOnly && <SaveState file={opened.value} />}
      </header>
      <Loaded resource={opened}>
        {(file) =>
          file?.text === undefined ? (
            <NoText workspace={workspace} entry={entry} />
          ) : (
            <>
              <Conflict file={file} />
              <Failure error={file.failure} />
              <Editor file={file} isReadOnly={isReadOnly} findings={findings} place={place} />
            </>
          )
        }
      </Loaded>
      <footer>
        <small>
          {say(
            "Ctrl+F finds. Esc, then Tab, leaves the editor.",
            "Ctrl+F 查找。先按 Esc 再按 Tab 可离开编辑器。",
          )}
        </small>
      </footer>
    </section>
  );
}
