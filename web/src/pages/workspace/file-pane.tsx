/** The chosen file: its editor, and whether it is saved. */
import type { JSX } from "preact";

import { Badge, Loaded } from "../../components/status";
import { apiUrl, path } from "../../lib/api";
import type { Finding, Workspace, WorkspaceEntry } from "../../lib/api-types";
import { formatBytes } from "../../lib/format";
import { useLoad } from "../../lib/hooks";
import { say } from "../../lib/language";
import { Editor, type Place } from "./editor";
import type { OpenFile } from "./open-file";
import { findFile, openFile } from "./open-files";
import { Trouble } from "./trouble";
import { isTooLarge, isWithin, STATE_FOLDER } from "./workspace";

function SaveState({ file }: { file: OpenFile }): JSX.Element {
  if (file.isStuck) return <Badge tone="bad">{say("Not saved", "未保存")}</Badge>;
  return <small>{file.isSaved ? say("Saved", "已保存") : say("Saving…", "正在保存…")}</small>;
}

function NoText({ workspace, entry }: { workspace: string; entry?: WorkspaceEntry }): JSX.Element {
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
  workspace: Workspace;
  place: Place;
  findings: Finding[];
  onShow: (path: string) => void;
}

export function FilePane({ workspace, place, findings, onShow }: FilePaneProps): JSX.Element {
  const { id, entries } = workspace;
  const entry = entries.find((each) => each.path === place.path);
  const known = findFile(id, place.path);
  const staysClosed = isTooLarge(entry) && known?.isSaved !== false;
  const opened = useLoad(
    async () => (staysClosed ? null : openFile(id, place.path)),
    [staysClosed],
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
            <NoText workspace={id} entry={entry} />
          ) : (
            <>
              <Trouble file={file} entries={entries} onShow={onShow} />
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
