// The page's addresses, which all lie in the fragment, and the ids in them. An address holds all that its view shows.

export const MAIN = "main";

export const idOf = (name) =>
  name.normalize("NFC").replace(/[/?#%~]/g, (sign) => `~${sign.charCodeAt(0).toString(16).toUpperCase()}`);

export const nameOf = (id) => id.replace(/~(2F|3F|23|25|7E)/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));

/** The address on show. */
export let route;

export function readRoute() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const params = Object.fromEntries(new URLSearchParams(query.join("?")));
  route = { path: `/${path}`, parts: decoded(path), params, space: params.space ?? MAIN };
}

function decoded(path) {
  try {
    return path.split("/").map(decodeURIComponent);
  } catch {
    return [path];
  }
}

/** A parameter as a number of 0 or more. Undefined if it is absent or anything else. */
export const numberIn = (params, name) => (/^\d{1,9}(\.\d+)?$/.test(params[name]) ? Number(params[name]) : undefined);

export function withQuery(path, query = {}) {
  const text = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value || value === 0)));
  return text ? `${path}?${text}` : path;
}

/** A meeting's path, in the API and in the page alike. */
export const meetingPath = (id, rest) => `/meetings/${encodeURIComponent(id)}${rest ? `/${rest}` : ""}`;

/** A link stays in the space on show, unless it names another. */
export function link(path, query = {}) {
  const space = query.space ?? route.space;
  return `#${withQuery(path, { ...query, space: space !== MAIN && space })}`;
}

export const meetingLink = (id, tab, query) => link(meetingPath(id, tab), query);

/** Where a minute, or a passage of a transcript, can be read, with the words to mark there. */
export function textLink({ meeting, name, start, end }, words = []) {
  const mark = words.join("|");
  if (start === null) return meetingLink(meeting, "minutes", { name, mark });
  return meetingLink(meeting, "", { at: start, until: mark && end, mark });
}

export const marksIn = ({ mark }) => mark?.split("|") ?? [];

/** Change parameters of the address without showing its view anew. A null, false or empty value removes one. */
export function remember(changes) {
  history.replaceState(history.state, "", link(route.path, { ...route.params, ...changes }));
  readRoute();
}

/** Show an address, even the one that is on show already. */
export function go(address) {
  if (address === location.hash) window.dispatchEvent(new Event("hashchange"));
  else location.hash = address;
}
