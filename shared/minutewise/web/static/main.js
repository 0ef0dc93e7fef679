// Signs in, and shows the view that the address names.

import { fill, h } from "./dom.js";
import { finishSignIn } from "./provider.js";
import { MAIN, link, readRoute, remember, route } from "./routes.js";
import { keepScroll } from "./scrolling.js";
import { may, refreshMe, refreshStatus, service } from "./service.js";
import { adoptLink, askOtherTabs, forgetSession, session, sessionEvents } from "./session.js";
import { showShell } from "./shell.js";
import { showSignIn } from "./signin.js";
import { openUpload } from "./upload.js";
import { button, empty, failure, skeleton } from "./widgets.js";

// Each is a module whose `show(main, signal)` may return a function that takes over further routes of its own.
// That is given the route that was left, and says whether it has.
const VIEWS = ["meetings", "search", "related", "entities", "words", "problems", "settings"];

const root = document.getElementById("app");
let [frame, visit, stop] = [new AbortController(), new AbortController(), new AbortController()];
let [shell, reroute] = [null, null];

/** End all that is on show, and give the signal for what comes in its place. */
function clearFrame() {
  [frame, visit, stop].forEach((controller) => controller.abort());
  [frame, shell, reroute] = [new AbortController(), null, null];
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  return frame.signal;
}

async function start(refusal) {
  const signal = clearFrame();
  readRoute();
  if (!session) return showSignIn(root, signal, refusal, start);
  try {
    await refreshMe(signal);
    const spaces = service.me.spaces.map(({ name }) => name);
    // A link to a meeting of the main space must not open its namesake in another.
    if (!route.params.space && !route.parts[1] && !spaces.includes(MAIN)) remember({ space: spaces[0] });
    // An upgrade refuses this, and the frame then says so.
    await refreshStatus(signal).catch((error) => error.status === 503 || Promise.reject(error));
  } catch (error) {
    if (!signal.aborted)
      fill(
        root,
        h(
          "main.signin",
          failure(error, () => start()),
        ),
      );
    return;
  }
  shell = showShell(root, signal, start);
  navigate(false);
}

/** What stands in for a view that does not exist, or that the user may not see. */
function obstacle(section) {
  const home = h("a.button", { href: link("/", { space: service.me.spaces[0]?.name }) }, "Go to the start");
  if (!VIEWS.includes(section)) return empty("info", "There is no such page", "The address may be mistyped.", home);
  if (may(section === "settings" ? "own" : "read")) return null;
  if (may("read"))
    return empty("settings", "This is for the space’s owners", "Ask one of them to make the change.", home);
  if (may("add")) {
    const upload = button("Upload a transcript", () => openUpload(), "primary");
    return empty("upload", "You may add meetings here, but not read them", "Drop files anywhere on this page.", upload);
  }
  const text = `You are signed in as ${service.me.name.replace(/^user:/, "")}. Ask an owner of the space to add you.`;
  if (service.me.spaces.length) return empty("info", "There is no such space, or you are not a member", text, home);
  return empty("info", "You are not a member of any space yet", text);
}

async function navigate(moveFocus) {
  const left = route;
  readRoute();
  if (route.space !== shell.space) return start();
  stop.abort();
  stop = new AbortController();
  const isHandled = reroute?.(left);
  if (!isHandled) fill(shell.main, skeleton());
  keepScroll(stop.signal);
  if (isHandled) return;
  visit.abort();
  [visit, reroute] = [new AbortController(), null];
  const [{ signal }, { main }, section] = [visit, shell, route.parts[0] || "meetings"];
  shell.enter(section);
  if (moveFocus) main.focus({ preventScroll: true });
  const instead = obstacle(section);
  document.title = instead ? "minutewise" : `${section[0].toUpperCase()}${section.slice(1)} · minutewise`;
  if (instead) return fill(main, h("h1.unseen", "minutewise"), instead);
  const view = await import(`./${section === "meetings" && route.parts[1] ? "meeting" : section}.js`).catch(() => null);
  if (signal.aborted) return;
  if (view) reroute = view.show(main, signal);
  else
    fill(
      main,
      failure(new Error("This part of the page could not be loaded."), () => location.reload()),
    );
}

sessionEvents.addEventListener("refused", () => {
  if (!session) return;
  forgetSession();
  start("Your sign-in was not accepted. It may have expired, or the token may have changed or be mistyped.");
});
sessionEvents.addEventListener("signed-out", () => {
  clearFrame();
  fill(root);
  // A reload also drops what the views hold in memory.
  location.replace(location.pathname);
});
window.addEventListener("hashchange", () => (adoptLink() || !shell ? session && start() : navigate(true)));

adoptLink();
readRoute();
const refusal = await finishSignIn().catch((error) => error.message);
if (!session) await askOtherTabs();
sessionEvents.addEventListener("shared", () => start());
start(refusal);
