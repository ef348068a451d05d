/** Notices when a workspace may have changed in another tab, or on another computer. */
import { useEffect } from "preact/hooks";

const otherTabs = new BroadcastChannel("workspaces");

export function tellOtherTabs(workspace: string): void {
  otherTabs.postMessage(workspace);
}

export function useChangesElsewhere(workspace: string, onChange: () => void): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const ifVisible = (): void => {
      if (!document.hidden) onChange();
    };
    addEventListener("focus", onChange, { signal });
    document.addEventListener("visibilitychange", ifVisible, { signal });
    otherTabs.addEventListener("message", ({ data }) => data === workspace && ifVisible(), {
      signal,
    });
    return () => listening.abort();
  }, [workspace]);
}
