/** What pages need to load data and to act. */
import { useEffect, useRef, useState } from "preact/hooks";

import { api, apiUrl, hasSessionEnded, type Page, type Query } from "./api";
import { isRepeatedClick } from "./double-click";

export interface Resource<T> {
  value?: T;
  error?: unknown;
  /** The old value stays until the new one is there. */
  reload: () => void;
}

/** Loads at first, again whenever one of `inputs` changes, and after a new sign-in if it failed. */
export function useLoad<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Resource<T> {
  const [outcome, setOutcome] = useState<{ value?: T; error?: unknown }>({});
  const [round, setRound] = useState(0);
  const reload = (): void => setRound((last) => last + 1);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setOutcome({ value }),
      (error: unknown) => signal.aborted || setOutcome({ error }),
    );
    return () => controller.abort();
  }, [...inputs, round]);
  useEffect(() => (outcome.error ? hasSessionEnded.subscribe(reload) : undefined), [outcome]);
  return { ...outcome, reload };
}

export function useGet<T>(route: string, query?: Query): Resource<T> {
  return useLoad((signal) => api.get<T>(route, query, signal), [apiUrl(route, query)]);
}

/** Loads again a while after each answer, unless `pauseMs` is false. */
export function useRefresh(resource: Resource<unknown>, pauseMs: number | false): void {
  useEffect(() => {
    if (pauseMs === false || resource.value === undefined) return;
    const timer = setTimeout(resource.reload, pauseMs);
    return () => clearTimeout(timer);
  }, [resource.value, pauseMs]);
}

export interface Paged<Item> extends Resource<Page<Item>> {
  /** Each is absent at its end of the list. */
  previous?: () => void;
  next?: () => void;
}

/** Holds one page of a list at a time, so that a list of any length costs the same. */
export function usePaged<Item>(route: string, query?: Query): Paged<Item> {
  const list = apiUrl(route, query);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  const cursors = trail.list === list ? trail.cursors : [];
  const page = useGet<Page<Item>>(route, { ...query, cursor: cursors.at(-1) });
  const following = page.value?.next;
  const goTo = (wanted: string[]) => () => setTrail({ list, cursors: [...new Set(wanted)] });
  return {
    ...page,
    previous: cursors.length > 0 ? goTo(cursors.slice(0, -1)) : undefined,
    next: following ? goTo([...cursors, following]) : undefined,
  };
}

export interface Action<Arguments extends unknown[]> {
  /** Does nothing while the last run is under way, or for the second click of a double click. */
  run: (...values: Arguments) => void;
  isBusy: boolean;
  error: unknown;
  forgetError: () => void;
}

export function useAction<Arguments extends unknown[]>(
  act: (...values: Arguments) => Promise<unknown>,
): Action<Arguments> {
  const [state, setState] = useState<{ isBusy: boolean; error?: unknown }>({ isBusy: false });
  const isRunning = useRef(false);
  const run = (...values: Arguments): void => {
    if (isRunning.current || isRepeatedClick()) return;
    isRunning.current = true;
    setState({ isBusy: true });
    void act(...values)
      .then(
        () => setState({ isBusy: false }),
        (error: unknown) => setState({ isBusy: false, error }),
      )
      .finally(() => (isRunning.current = false));
  };
  const forgetError = (): void => setState(({ isBusy }) => ({ isBusy }));
  return { run, isBusy: state.isBusy, error: state.error, forgetError };
}
