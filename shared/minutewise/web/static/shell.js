// The frame around every view: navigation, the space, the search box and the state of the service.

import { get } from "./api.js";
import { changed, poll } from "./changes.js";
import { fill, h, setCurrent } from "./dom.js";
import { select } from "./fields.js";
import { count } from "./format.js";
import { QUERY_CHARACTERS } from "./limits.js";
import { go, link, route } from "./routes.js";
import { isIndexing, may, refreshMe, refreshStatus, service } from "./service.js";
import { signOut } from "./session.js";
import { brand } from "./signin.js";
import { openUpload } from "./upload.js";
import { button, icon, iconButton, notice } from "./widgets.js";

const SECTIONS = ["Meetings", "Search", "Related", "Entities", "Words", "Problems"];

export function searchForm(label) {
  const input = h("input", { type: "search", "aria-label": label, placeholder: label, maxlength: QUERY_CHARACTERS });
  const onsubmit = (event) => {
    event.preventDefault();
    const filters = route.parts[0] === "search" && route.params;
    go(link("/search", { ...filters, q: input.value.trim(), shown: null }));
  };
  return h("form.field", { role: "search", onsubmit }, icon("search"), input);
}

/** `redraw` is called when the user's roles have changed, and with them the controls that are offered. */
export function showShell(root, signal, redraw) {
  const links = new Map(
    SECTIONS.map((title) => {
      const name = title.toLowerCase();
      return [name, h("a", { href: link(`/${name}`) }, icon(name), title)];
    }),
  );
  const [main, banner, badge] = [
    h("main", { tabindex: -1 }),
    h("div.banner", { role: "status" }),
    h("span.count", { hidden: true }),
  ];
  const [search, settings] = [searchForm("Search everything"), settingsLink(signal)];
  links.get("problems").append(badge);
  fill(
    root,
    h(
      "header.top",
      button("Skip to content", () => main.focus(), "skip"),
      h(
        "div",
        h("a.brand", { href: link("/") }, brand()),
        spaceChooser(),
        h("nav", { "aria-label": "Main", hidden: !may("read") }, [...links.values()]),
        h(
          "div.actions",
          may("read") && search,
          may("add") && button(h("span", "Upload"), () => openUpload(), "primary", "upload"),
          settings,
          iconButton("Sign out", signOut, "leave"),
        ),
      ),
    ),
    banner,
    main,
  );
  watchService(banner, signal);
  watchRoles(redraw, signal);
  if (may("read")) watchProblems(badge, signal);
  acceptDrops(signal);

  const enter = (section) => {
    links.forEach((element, name) => setCurrent(element, name === section, "page"));
    setCurrent(settings, section === "settings", "page");
    search.hidden = section === "search";
    search.reset();
  };
  return { main, enter, space: route.space };
}

function spaceChooser() {
  const names = service.me.spaces.map(({ name }) => name);
  if (names.length < 2) return null;
  const onchange = ({ target }) => go(link(`/${route.parts[0]}`, { space: target.value }));
  return select(
    { class: "space", "aria-label": "Space", onchange },
    [...new Set([...names, route.space])],
    route.space,
  );
}

/** Someone with one space and the deployment's token has no use for it. */
function settingsLink(signal) {
  const element = h(
    "a.button.quiet.square",
    { href: link("/settings"), "aria-label": "Settings", title: "Settings", hidden: true },
    icon("settings"),
  );
  const { is_admin: isAdmin, spaces } = service.me;
  const isNeeded = async () =>
    !isAdmin ||
    spaces.length > 1 ||
    spaces[0].version > 0 ||
    (await get("/tokens", {}, signal)).tokens.length > 0 ||
    (await get("/sign-in", {}, signal)).issuer;
  if (may("own"))
    isNeeded().then(
      (needed) => (element.hidden = !needed),
      () => {},
    );
  return element;
}

function watchService(banner, signal) {
  let [most, said] = [0, null];
  const say = (text, content) => {
    if (text !== said) fill(banner, text && content(text));
    said = text;
  };
  const progress = (text) =>
    h(
      "div.indexing",
      h("span", text),
      h("progress", { max: most || 1, value: most > 2 && most - service.indexing, "aria-label": "Indexing" }),
    );
  poll(
    signal,
    async () => {
      const before = [service.revision, isIndexing()];
      await refreshStatus(signal);
      if (String(before) !== String([service.revision, isIndexing()])) changed();
      most = service.indexing && Math.max(most, service.indexing);
      // A live meeting's intervals come one at a time, and are not worth a banner.
      if (most > 2)
        say(`Indexing: ${count(service.indexing, "file")} to go. Meetings appear as they are read.`, progress);
      else say(service.rebuilding && "Indexing. Some meetings may be missing or out of date meanwhile.", progress);
      return isIndexing() ? 1500 : 4000;
    },
    ({ status }) => {
      const state = status === 503 ? "is not available for the moment" : "is not answering";
      say(`The service ${state}, so what you see may be out of date. Trying again…`, (text) =>
        h("div", notice("warning", text)),
      );
    },
  );
}

function watchRoles(redraw, signal) {
  const roles = () => JSON.stringify(service.me.spaces.map(({ name, may }) => [name, may]));
  const drawn = roles();
  const check = async () => {
    await refreshMe(signal);
    if (roles() !== drawn) redraw();
  };
  // A failure is told by the banner.
  const timer = setInterval(() => document.hidden || check().catch(() => {}), 60_000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function watchProblems(badge, signal) {
  poll(signal, async () => {
    const { problems } = await get("/problems", { limit: 1000 }, signal);
    const { failures = 0 } = service.me.is_admin && (await get("/failures", {}, signal));
    const total = failures + problems.filter((problem) => !problem.passed_over).length;
    badge.hidden = total === 0;
    fill(badge, total > 99 ? "99+" : total);
    return 30_000;
  });
}

function acceptDrops(signal) {
  const { classList } = document.body;
  const on = (name, handle) =>
    window.addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && handle(event), { signal });
  on("dragover", (event) => {
    event.preventDefault();
    if (may("add")) classList.add("dropping");
    else event.dataTransfer.dropEffect = "none";
  });
  on("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  on("drop", (event) => {
    event.preventDefault();
    classList.remove("dropping");
    if (may("add")) openUpload([...event.dataTransfer.files]);
  });
}
