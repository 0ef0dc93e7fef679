// Calls to the stack's HTTP API. Each is about the space on show, unless its query names another.

import { route, withQuery } from "./routes.js";
import { keepSession, session, sessionEvents } from "./session.js";

const LARGEST_PAGE = 100;

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const unreachable = () =>
  new ApiError(0, "The service cannot be reached. Check that it is running and that you are online.");

export function refusal(status, body) {
  try {
    return new ApiError(status, JSON.parse(body).message);
  } catch {
    return new ApiError(status, `The service answered with status ${status}; try again.`);
  }
}

export const url = (path, query) => `.${withQuery(path, { space: route.space, ...query })}`;

// A header cannot carry every character that can be pasted. The service refuses what is left of such a token.
const bearer = () => (session ? { Authorization: `Bearer ${session.token.replace(/[^ -~]/g, "?")}` } : {});

/** Make a request through `send(headers)`, and once more if its token had expired and could be renewed. */
export async function authorized(send) {
  const used = session;
  let response = await send(bearer());
  if (response.status === 401 && used && (await renewed(used))) response = await send(bearer());
  if (response.status === 401) sessionEvents.dispatchEvent(new Event("refused"));
  return response;
}

/** One request of one tab renews for all, since a provider may honour a refresh token only once. */
async function renewed(expired) {
  if (!expired.renewal) return session && session.token !== expired.token;
  return navigator.locks.request("minutewise.renewal", async () => {
    if (session?.token !== expired.token) return session;
    const body = JSON.stringify({ refresh_token: expired.renewal });
    const response = await fetch("./sign-in", { method: "POST", body }).catch(() => Promise.reject(unreachable()));
    // An outage is no reason to sign anybody out.
    if (response.status >= 429) throw refusal(response.status, await response.text());
    const { token, refresh_token: renewal } = await response.json();
    if (response.ok && session) keepSession({ ...session, token, renewal });
    return response.ok;
  });
}

async function request(method, path, { query, signal, json } = {}) {
  const address = url(path, query);
  const response = await authorized((headers) =>
    fetch(address, {
      method,
      headers: { ...headers, ...(json && { "Content-Type": "application/json" }) },
      signal,
      body: json && JSON.stringify(json),
    }).catch((error) => Promise.reject(signal?.aborted ? error : unreachable())),
  );
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

export const call = async (method, path, options) => (await request(method, path, options)).json();

export const get = (path, query, signal) => call("GET", path, { query, signal });

/** For `.catch`: what does not exist is null. */
export const orNull = (error) => (error.status === 404 ? null : Promise.reject(error));

export async function* pages(path, query, signal) {
  let next;
  do {
    const page = await get(path, { ...query, next }, signal);
    yield page;
    next = page.next;
  } while (next);
}

/** The entries under `field` on every page. */
export async function getAll(path, field, signal) {
  const entries = [];
  for await (const page of pages(path, {}, signal)) entries.push(...page[field]);
  return entries;
}

/** The first `most` entries under `field` that pass `test`, and whether more may follow or be missing. */
export async function getFirst(most, path, query, field, signal, test) {
  const found = { entries: [], more: false, indexing: false };
  for await (const page of pages(
    path,
    { ...query, limit: test ? LARGEST_PAGE : Math.min(most, LARGEST_PAGE) },
    signal,
  )) {
    found.entries.push(...page[field].filter(test ?? Boolean));
    found.more = Boolean(page.next) || found.entries.length > most;
    found.indexing ||= Boolean(page.indexing);
    if (found.entries.length >= most) break;
  }
  return { ...found, entries: found.entries.slice(0, most) };
}

/** A plain link cannot carry the token, so the file is fetched first and then saved. */
export async function download(path, query, fileName) {
  const href = URL.createObjectURL(await (await request("GET", path, { query })).blob());
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
