/** Exchanging a key for a cookie. */
import { signal } from "@preact/signals";
import { options } from "../options";

const keyInLink = () => new URLSearchParams(location.hash.slice(1)).get("key");

/**
 * A wall's key stays in its address and goes with each request. A kiosk may forget its cookies,
 * and a frame in another site's page is given none.
 */
export const wallKey = () => (options.wall ? keyInLink() : null);

export function ask(url: string, init: RequestInit = {}): Promise<Response> {
  const key = wallKey();
  return fetch(url, key ? { ...init, headers: { "Village-Key": encodeURIComponent(key) } } : init);
}

/** Whether this browser is signed in as the owner, or null until that is known. */
export const isOwner = signal<boolean | null>(null);

export async function askWhoIsSignedIn(): Promise<void> {
  const response = await fetch("api/session").catch(() => null);
  if (response) isOwner.value = response.ok && (await response.json()).scope === "owner";
}

export function write(method: "POST" | "DELETE", url: string, body?: object): Promise<Response> {
  return fetch(url, {
    method,
    // Shows that the request is our own page's, where a proxy has hidden the other signs.
    headers: { "Content-Type": "application/json", "Village-Origin": location.origin },
    body: body ? JSON.stringify(body) : null,
  });
}

/** Resolves to what went wrong, or to null. */
export async function signIn(key: string, isApp = false): Promise<string | null> {
  try {
    const response = await write("POST", "api/session", { key, is_app: isApp });
    return response.ok ? null : (await response.json()).error;
  } catch {
    return "The Village cannot be reached just now.";
  }
}

export async function signOut(): Promise<void> {
  await write("DELETE", "api/session").catch(() => {});
}

/** Takes the key out of a `#key=` link, so that it stays out of the history and of screenshots. */
export function takeKeyFromLink(): string | null {
  const key = options.wall ? null : keyInLink();
  if (key !== null) history.replaceState(null, "", location.pathname + location.search);
  return key;
}
