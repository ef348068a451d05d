/** Follows a job's events until it has finished. */
import { useEffect, useState } from "preact/hooks";

import { api, apiUrl, path } from "./api";
import type { Job } from "./api-types";
import { reconnect } from "./connection";
import { useLoad } from "./hooks";
import { appendToLog, type Log } from "./log";

const REDRAW_MS = 100;

export interface LiveJob {
  job?: Job;
  log: Log;
  error?: unknown;
}

interface Listener {
  onChange: (job: Job, log: Log) => void;
  /** The browser resumes a broken stream by itself, but gives up on one that was refused. */
  onGivenUp: () => void;
}

/** Returns the function that stops following. */
function follow(first: Job, { onChange, onGivenUp }: Listener): () => void {
  const events = new EventSource(apiUrl(path`/jobs/${first.id}/events`));
  let job = first;
  let log: Log = [];
  let timer: number | undefined;
  const tellSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      onChange(job, log);
    }, REDRAW_MS);
  };
  events.addEventListener("log", ({ data }: MessageEvent<string>) => {
    log = appendToLog(log, JSON.parse(data) as string);
    tellSoon();
  });
  events.addEventListener("job", ({ data }: MessageEvent<string>) => {
    job = JSON.parse(data) as Job;
    if (job.state === "finished") events.close();
    tellSoon();
  });
  events.addEventListener("error", () => {
    void reconnect().then(events.readyState === EventSource.CLOSED ? onGivenUp : undefined);
  });
  return () => {
    events.close();
    clearTimeout(timer);
  };
}

export function useLiveJob(id: string): LiveJob {
  // An event stream cannot say why it was refused, so a plain request goes first.
  const first = useLoad((signal) => api.get<Job>(path`/jobs/${id}`, {}, signal), [id]);
  const [live, setLive] = useState<LiveJob>({ log: [] });
  useEffect(
    () =>
      first.value &&
      follow(first.value, {
        onChange: (job, log) => setLive({ job, log }),
        onGivenUp: first.reload,
      }),
    [first.value],
  );
  if (live.job?.id === id) return { ...live, error: first.error };
  return { job: first.value?.id === id ? first.value : undefined, log: [], error: first.error };
}
