// What the page knows of the stack, and of what its user may do there.

import { get } from "./api.js";
import { route } from "./routes.js";

/** The newest answers of GET /status and GET /me, and the revision of the space on show. */
export const service = { me: null, revision: null };

/** `permission` is "add", "read", "edit" or "own". */
export const spacesFor = (permission) =>
  service.me.spaces.filter(({ may }) => may.includes(permission)).map(({ name }) => name);

export const may = (permission, space = route.space) => spacesFor(permission).includes(space);

export async function refreshMe(signal) {
  service.me = await get("/me", {}, signal);
}

/** The space on show as it is now, with its members and retention. Empty if the user has just lost it. */
export async function fetchSpace(signal) {
  await refreshMe(signal);
  return service.me.spaces.find(({ name }) => name === route.space) ?? {};
}

export async function refreshStatus(signal) {
  Object.assign(service, await get("/status", {}, signal));
  const { revision, indexing } = may("read") && (await get("/revision", {}, signal));
  Object.assign(service, { revision, rebuilding: indexing });
}

/** A local stack counts the files that wait. On AWS, all that is known is that the space is being rebuilt. */
export const isIndexing = () => service.rebuilding || service.indexing > 0;

const expected = new Set();

/** Note that this page has stored a meeting, which the index may not show yet. */
export function expectMeeting(space, id) {
  expected.add(`${space}/${id}`);
  setTimeout(() => expected.delete(`${space}/${id}`), 30_000);
}

export const isExpected = (id) => expected.has(`${route.space}/${id}`);
