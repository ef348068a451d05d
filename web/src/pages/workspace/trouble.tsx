/** Why an edit is not saved, and the ways on from there. */
import type { JSX } from "preact";

import { ActionButton } from "../../components/form";
import { Notice } from "../../components/status";
import { explain } from "../../lib/api";
import type { WorkspaceEntry } from "../../lib/api-types";
import { say } from "../../lib/language";
import type { OpenFile } from "./open-file";
import { findFile, moveEdits } from "./open-files";
import { DownloadDraft } from "./unsaved";

const MOST_NEW_PATHS = 3;

interface TroubleProps {
  file: OpenFile;
  entries: WorkspaceEntry[];
  onShow: (path: string) => void;
}

function Refused({ file }: { file: OpenFile }): JSX.Element {
  return (
    <Notice tone="bad">
      <div class="stack tight">
        {explain(file.failure)}
        <div class="row">
          <ActionButton onClick={() => file.save()}>{say("Try again", "重试")}</ActionButton>
          <DownloadDraft draft={file.draft} />
          <ActionButton onClick={() => file.dropMine()}>
            {say("Drop mine", "放弃我的")}
          </ActionButton>
        </div>
      </div>
    </Notice>
  );
}

function Changed({ file }: { file: OpenFile }): JSX.Element {
  const theirs = file.conflict?.text;
  return (
    <>
      {say(
        "Another tab or a command changed this file. Which version should stay?",
        "此文件已被另一个标签页或命令修改。要保留哪个版本？",
      )}
      {theirs !== undefined && (
        <details>
          <summary>{say("Show the other version", "查看另一个版本")}</summary>
          <pre tabIndex={0}>{theirs}</pre>
        </details>
      )}
      <div class="row">
        <ActionButton onClick={() => file.keepMine()}>{say("Keep mine", "保留我的")}</ActionButton>
        <ActionButton onClick={() => file.dropMine()}>
          {say("Take the other", "采用另一个版本")}
        </ActionButton>
      </div>
    </>
  );
}

/** A renamed file is known only by its bytes, which a copy has too, so the user decides. */
function newPathsOf({ draft }: OpenFile, entries: WorkspaceEntry[]): string[] {
  return entries
    .filter(({ version, kind }) => version === draft.version && ["file", "program"].includes(kind))
    .map(({ path }) => path)
    .filter((path) => findFile(draft.workspace, path)?.isSaved !== false)
    .slice(0, MOST_NEW_PATHS);
}

function Gone({ file, entries, onShow }: TroubleProps): JSX.Element {
  const moveTo = (path: string): void => {
    moveEdits(file.workspace, file.path, path);
    onShow(path);
  };
  return (
    <>
      {say(
        "Another tab or a command renamed or deleted this file. Where should your edit go?",
        "此文件已被另一个标签页或命令重命名或删除。你的修改要保存到哪里？",
      )}
      <div class="row">
        {newPathsOf(file, entries).map((path) => (
          <button onClick={() => moveTo(path)}>{say(`Save to ${path}`, `保存到 ${path}`)}</button>
        ))}
        <ActionButton onClick={() => file.keepMine()}>
          {say("Make this file again", "重新创建此文件")}
        </ActionButton>
        <ActionButton onClick={() => file.dropMine()}>{say("Drop mine", "放弃我的")}</ActionButton>
      </div>
    </>
  );
}

/** Shows nothing while the file saves itself. */
export function Trouble(props: TroubleProps): JSX.Element | null {
  const { file } = props;
  if (!file.isStuck) return null;
  if (!file.conflict) return <Refused file={file} />;
  return (
    <Notice tone="warning">
      <div class="stack tight">
        {file.conflict.version ? <Changed file={file} /> : <Gone {...props} />}
      </div>
    </Notice>
  );
}
