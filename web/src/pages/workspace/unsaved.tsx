/** What becomes of edits that cannot be saved, when their workspace or their user leaves. */
import type { JSX } from "preact";

import { confirmed } from "../../components/confirm";
import { ActionButton } from "../../components/form";
import { Notice } from "../../components/status";
import { path } from "../../lib/api";
import { download } from "../../lib/download";
import { say } from "../../lib/language";
import { hasUserLeft, onSignOut } from "../../lib/session";
import { useStore } from "../../lib/store";
import { type Draft, dropAllDrafts, fileOf } from "./drafts";
import { fileChanges } from "./open-file";
import { allDrafts, forgetWorkspace, resumeDrafts, saveAll } from "./open-files";

export function DownloadDraft({ draft }: { draft: Draft }): JSX.Element {
  return (
    <button onClick={() => download(fileOf(draft))}>
      {say("Download my text", "下载我的文本")}
    </button>
  );
}

interface DraftListProps {
  drafts: Draft[];
  /** Makes each path a link to its workspace. */
  isLinked?: boolean;
}

export function DraftList({ drafts, isLinked }: DraftListProps): JSX.Element {
  return (
    <>
      {drafts.map((draft) => (
        <div class="heading">
          <code>
            {isLinked ? (
              <a href={path`/workspaces/${draft.workspace}`}>{draft.path}</a>
            ) : (
              draft.path
            )}
          </code>
          <DownloadDraft draft={draft} />
        </div>
      ))}
    </>
  );
}

function workspacesOf(drafts: Draft[]): string[] {
  return [...new Set(drafts.map((draft) => draft.workspace))];
}

/** Shows nothing unless a workspace was deleted elsewhere while it had unsaved edits here. */
export function StrayDrafts({ isGone }: { isGone: (id: string) => boolean }): JSX.Element | null {
  useStore(fileChanges);
  const drafts = allDrafts().filter((draft) => isGone(draft.workspace));
  if (drafts.length === 0) return null;
  const drop = (): Promise<void> => Promise.resolve(workspacesOf(drafts).forEach(forgetWorkspace));
  return (
    <Notice tone="warning">
      <div class="stack tight">
        {say(
          "These edits were not saved, and their workspace has been deleted.",
          "这些修改尚未保存，而其所在的工作区已被删除。",
        )}
        <DraftList drafts={drafts} />
        <div class="row">
          <ActionButton look="danger" onClick={drop}>
            {say("Drop the edits", "放弃这些修改")}
          </ActionButton>
        </div>
      </div>
    </Notice>
  );
}

function mayDrop(drafts: Draft[]): Promise<boolean> {
  return confirmed({
    title: say("Some edits are not saved", "有修改尚未保存"),
    preview: (
      <>
        {say(
          "Only this browser has them, and signing out deletes them. Open a file to see why it cannot be saved.",
          "这些修改只存在于此浏览器中，退出登录后将被删除。打开文件可查看无法保存的原因。",
        )}
        <DraftList drafts={drafts} isLinked />
      </>
    ),
    button: say("Delete them and sign out", "删除并退出登录"),
  });
}

/** The computer may be shared, so a sign-out leaves no draft on it. */
async function settleDrafts(): Promise<boolean> {
  for (const workspace of workspacesOf(allDrafts())) {
    resumeDrafts(workspace);
    await saveAll(workspace);
  }
  const left = allDrafts();
  if (left.length === 0) return true;
  if (!(await mayDrop(left))) return false;
  // The sign-out may still fail.
  hasUserLeft.subscribe(dropAllDrafts);
  return true;
}

onSignOut(settleDrafts);
