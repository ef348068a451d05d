/** Notices that the pool is out of reach, and waits until it is back. */
import { Store } from "./store";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 5000;

export const isOffline = new Store(false);

/** A proxy in front of npud answers so while npud is down. */
export function isGatewayFailure(status: number): boolean {
  return status === 502 || status === 504;
}

async function answers(): Promise<boolean> {
  try {
    return !isGatewayFailure((await fetch("/healthz")).status);
  } catch {
    return false;
  }
}

async function probe(): Promise<void> {
  let pause = FIRST_PAUSE_MS;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (await answers()) break;
    isOffline.set(true);
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
  }
  isOffline.set(false);
}

let probing: Promise<void> | undefined;

/** Resolves once the pool answers again. All who wait share one probe. */
export function reconnect(): Promise<void> {
  probing ??= probe().finally(() => (probing = undefined));
  return probing;
}
