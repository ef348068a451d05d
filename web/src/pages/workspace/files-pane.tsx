/** The file tree, and making, adding, renaming and deleting files. */
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { Failure } from "../../components/status";
import { api, path, send } from "../../lib/api";
import type { Workspace } from "../../lib/api-types";
import { readChosen } from "../../lib/disk";
import { formatBytes } from "../../lib/format";
import { useAction } from "../../lib/hooks";
import { say } from "../../lib/language";
import { tellOtherTabs } from "./elsewhere";
import { condition } from "./open-file";
import { closeWithin, findFile, moveEdits, saveAll, unsavedFiles } from "./open-files";
import { Tree } from "./tree";
import { isWithin } from "./workspace";

interface FilesPaneProps {
  workspace: Workspace;
  shown?: string;
  flagged: string[];
  onShow: (path: string | undefined) => void;
  onChanged: () => void;
}

function versionOf({ id, entries }: Workspace, file: string): string | undefined {
  return findFile(id, file)?.version ?? entries.find((entry) => entry.path === file)?.version;
}

/** An edited file stays in the tree after it was renamed or deleted elsewhere. */
function pathsOf({ id, entries }: Workspace): string[] {
  const stored = entries.map((entry) => (entry.kind === "folder" ? `${entry.path}/` : entry.path));
  return [...new Set([...stored, ...unsavedFiles(id).map((file) => file.path)])];
}

function putFile({ id }: Workspace, file: string, body: Blob, version?: string): Promise<unknown> {
  const options = { query: { path: file }, body, headers: condition(version) };
  return send("PUT", path`/workspaces/${id}/file`, options);
}

async function addFiles(workspace: Workspace, prefix: string, files: File[]): Promise<void> {
  for (const file of files) {
    const target = prefix + file.name;
    const old = workspace.entries.find((entry) => entry.path === target);
    if (old && !confirm(say(`Replace ${target}?`, `要替换 ${target} 吗？`))) continue;
    const body = new Blob([await readChosen(file)]);
    const open = old && findFile(workspace.id, target);
    await open?.save();
    await putFile(workspace, target, body, old && versionOf(workspace, target));
    await open?.dropMine();
  }
}

async function move({ id }: Workspace, from: string, to: string): Promise<void> {
  await saveAll(id);
  await api.post(path`/workspaces/${id}/move`, { from, to });
  moveEdits(id, from, to);
}

async function remove(workspace: Workspace, target: string): Promise<void> {
  await saveAll(workspace.id);
  const options = { query: { path: target }, headers: condition(versionOf(workspace, target)) };
  await send("DELETE", path`/workspaces/${workspace.id}/file`, options);
  closeWithin(workspace.id, target);
}

export function FilesPane(props: FilesPaneProps): JSX.Element {
  const { workspace, shown, flagged, onShow, onChanged } = props;
  const [folder, setFolder] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const action = useAction((act: () => Promise<void>) =>
    act().finally(() => {
      onChanged();
      tellOtherTabs(workspace.id);
    }),
  );
  const chosen = folder ?? shown;
  const isStored = workspace.entries.some((entry) => chosen && isWithin(entry.path, chosen));
  const prefix = folder ? `${folder}/` : (shown?.replace(/[^/]*$/, "") ?? "");

  const choose = (target: string | undefined, isFolder = false): void => {
    setFolder(isFolder ? target : undefined);
    if (!isFolder) onShow(target);
  };
  const create = async (): Promise<void> => {
    const target = prompt(say("The new file's path", "新文件的路径"), prefix)?.trim();
    if (!target) return;
    await putFile(workspace, target, new Blob());
    choose(target);
  };
  const rename = async (): Promise<void> => {
    const target = prompt(say("The new path", "新的路径"), chosen)?.trim();
    if (!chosen || !target || target === chosen) return;
    await move(workspace, chosen, target);
    choose(shown && isWithin(shown, chosen) ? target + shown.slice(chosen.length) : shown);
  };
  const erase = async (): Promise<void> => {
    if (!chosen || !confirm(say(`Delete ${chosen}?`, `要删除 ${chosen} 吗？`))) return;
    await remove(workspace, chosen);
    choose(shown && isWithin(shown, chosen) ? undefined : shown);
  };
  const add = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = "";
    action.run(() => addFiles(workspace, prefix, files));
  };

  return (
    <nav class="pane files-pane" aria-label={say("Files", "文件")}>
      <header>
        <button class="quiet" onClick={() => action.run(create)}>
          {say("New", "新建")}
        </button>
        <button class="quiet" onClick={() => picker.current?.click()}>
          {say("Add", "上传")}
        </button>
        <button class="quiet" disabled={!isStored} onClick={() => action.run(rename)}>
          {say("Rename", "重命名")}
        </button>
        <button class="quiet" disabled={!isStored} onClick={() => action.run(erase)}>
          {say("Delete", "删除")}
        </button>
        <input ref={picker} type="file" multiple hidden onChange={add} />
      </header>
      <Failure error={action.error} />
      <div class="scrolling">
        <Tree paths={pathsOf(workspace)} chosen={chosen} flagged={flagged} onChoose={choose} />
      </div>
      <footer>
        <small>{`${formatBytes(workspace.bytes)} / ${formatBytes(workspace.byte_limit)}`}</small>
      </footer>
    </nav>
  );
}
