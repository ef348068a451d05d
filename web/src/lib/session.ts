/** Who is signed in. The session itself is a cookie that scripts cannot read. */
import { api, csrfToken, hasSessionEnded } from "./api";
import { Store } from "./store";

export interface User {
  name: string;
  role: "learner" | "instructor" | "admin" | "worker";
  display_name: string | null;
  student_number: string | null;
  disabled: boolean;
  has_password: boolean;
  card_seconds_used: number;
  card_seconds_left: number | null;
}

type SignedIn = User & { csrf_token: string };

export const currentUser = new Store<User | null>(null);

/** A sign-in replaces the cookie of every tab, and with it their CSRF token. */
const otherTabs = new BroadcastChannel("session");
otherTabs.onmessage = () => void resumeSession();

export function isStaff(): boolean {
  return currentUser.value?.role === "instructor" || isAdmin();
}

export function isAdmin(): boolean {
  return currentUser.value?.role === "admin";
}

function begin(user: SignedIn): void {
  csrfToken.set(user.csrf_token);
  hasSessionEnded.set(false);
  currentUser.set(user);
}

export async function resumeSession(): Promise<void> {
  begin(await api.get<SignedIn>("/me"));
}

export async function signIn(way: "password" | "link" | "invite", fields: object): Promise<void> {
  begin(await api.post<SignedIn>(`/sign-in/${way}`, { ...fields, browser: true }));
  otherTabs.postMessage("signed in");
}

export async function signOut(): Promise<void> {
  await api.post("/sign-out");
  location.assign("/");
}
