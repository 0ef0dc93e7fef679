// The token. Open tabs share it, and it goes with the last of them unless its owner asks to stay signed in.

const FIELDS = ["token", "renewal", "since"];
const SIGNED_OUT = "minutewise.signed-out";
const ANSWER_MILLISECONDS = 250;

/** Tells of "shared" (another tab has signed this one in), "signed-out" and "refused" (the token no longer works). */
export const sessionEvents = new EventTarget();
const tabs = new BroadcastChannel("minutewise.session");

/** { token, renewal: the provider's refresh token, since: when its owner signed in, lasting }, or null. */
export let session = stored(() => savedIn(sessionStorage) ?? savedIn(localStorage));
if (session && isSignedOut(session)) forgetSession();

function stored(action) {
  try {
    return action();
  } catch {
    // The browser blocks storage, so the token lasts until the page is reloaded.
    return null;
  }
}

function savedIn(storage) {
  const saved = Object.fromEntries(FIELDS.map((field) => [field, storage.getItem(`minutewise.${field}`)]));
  return saved.token ? { ...saved, since: Number(saved.since), lasting: storage === localStorage } : null;
}

/** A tab that was asleep or closed when its owner signed out learns of it this way. */
function isSignedOut({ since }) {
  return since < Number(stored(() => localStorage.getItem(SIGNED_OUT)));
}

function hold(next) {
  session = next;
  stored(() => {
    const storage = next.lasting ? localStorage : sessionStorage;
    for (const field of FIELDS) {
      sessionStorage.removeItem(`minutewise.${field}`);
      storage.setItem(`minutewise.${field}`, next[field] ?? "");
    }
  });
}

export function keepSession(next) {
  hold({ since: Date.now(), ...next });
  tabs.postMessage({ offered: session });
}

export function forgetSession() {
  session = null;
  for (const field of FIELDS) {
    stored(() => [sessionStorage, localStorage].forEach((storage) => storage.removeItem(`minutewise.${field}`)));
  }
}

function leave() {
  forgetSession();
  sessionEvents.dispatchEvent(new Event("signed-out"));
}

export function signOut() {
  stored(() => localStorage.setItem(SIGNED_OUT, Date.now()));
  tabs.postMessage({ signedOut: true });
  leave();
}

/** Give the other tabs a moment to offer their session. One that comes later still counts. */
export function askOtherTabs() {
  tabs.postMessage({ asked: true });
  return new Promise((resolve) => setTimeout(resolve, ANSWER_MILLISECONDS));
}

tabs.onmessage = ({ data: { asked, offered, signedOut } }) => {
  if (session && (signedOut || isSignedOut(session))) leave();
  if (asked && session) tabs.postMessage({ offered: session });
  if (!offered || isSignedOut(offered)) return;
  const isNew = !session;
  // A tab that was signed in separately keeps its own session, and the rest take each other's renewals.
  if (isNew || offered.since === session.since) hold(offered);
  if (isNew) sessionEvents.dispatchEvent(new Event("shared"));
};

/** The token in a link such as the one that `minutewise serve` prints, or null. */
export function tokenIn(address) {
  const found = /#token=(.*)$/.exec(address);
  return found && new URLSearchParams(`token=${found[1].replaceAll("+", "%2B")}`).get("token");
}

/** Take the token out of the address bar and the history, and say whether there was one. */
export function adoptLink() {
  const token = tokenIn(location.hash);
  if (token === null) return false;
  history.replaceState(null, "", "#/");
  keepSession({ token });
  return true;
}
