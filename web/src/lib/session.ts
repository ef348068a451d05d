/** Who is signed in. The session itself is a cookie that scripts cannot read. */
import { api, csrfToken, hasSessionEnded, Refusal } from "./api";
import type { SignedIn, User } from "./api-types";
import { navigate } from "./router";
import { Store } from "./store";

export const currentUser = new Store<User | null>(null);
export const hasUserLeft = new Store(false);

/** All tabs have one cookie, so a sign-in or a sign-out in one holds for the others. */
const otherTabs = new BroadcastChannel("session");
otherTabs.onmessage = ({ data }) => {
  if (data === "signed in") void resumeSession();
  else if (currentUser.value) forgetUser();
};

const signOutListeners: (() => Promise<boolean>)[] = [];

export function isStaff(): boolean {
  return currentUser.value?.role === "instructor" || isAdmin();
}

export function isAdmin(): boolean {
  return currentUser.value?.role === "admin";
}

/** The page goes at once, and loading the app again drops all else that it held of the user. */
function forgetUser(): void {
  hasUserLeft.set(true);
  location.reload();
}

function begin(user: SignedIn): void {
  if (currentUser.value && currentUser.value.name !== user.name) return forgetUser();
  csrfToken.set(user.csrf_token ?? "");
  hasSessionEnded.set(false);
  currentUser.set(user);
}

/** A session may have ended since it was announced. The sign-in is shown then. */
function unlessEnded(error: unknown): void {
  if (!(error instanceof Refusal) || error.status !== 401) throw error;
}

export async function resumeSession(): Promise<void> {
  await api.get<SignedIn>("/me").then(begin, unlessEnded);
}

export async function signIn(way: "password" | "link" | "invite", fields: object): Promise<void> {
  const user = await api.post<SignedIn>(`/sign-in/${way}`, { ...fields, browser: true });
  otherTabs.postMessage("signed in");
  if (way !== "password") navigate("/", { replace: true });
  begin(user);
}

/** The listener runs first, in the tab that signs out. It keeps the session by giving false. */
export function onSignOut(listener: () => Promise<boolean>): void {
  signOutListeners.push(listener);
}

export async function signOut(): Promise<void> {
  for (const listener of signOutListeners) if (!(await listener())) return;
  await api.post("/sign-out").catch(unlessEnded);
  otherTabs.postMessage("signed out");
  navigate("/");
  forgetUser();
}
