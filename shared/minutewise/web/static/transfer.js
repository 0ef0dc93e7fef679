// Sends one file to the stack. A target is { space, meeting, minute, replace }, with no minute for a transcript.

import { ApiError, authorized, call, get, refusal, unreachable, url } from "./api.js";
import { sleep } from "./changes.js";
import { API_BODY_BYTES } from "./limits.js";
import { idOf, meetingPath } from "./routes.js";

const READING_MILLISECONDS = 300_000;

/** `onProgress` gets the share sent. The service reads the file first, and answers 409 if it would replace another. */
export async function send(file, target, onProgress, signal) {
  // A browser would read a name of dots as a step in the path.
  if ([target.meeting, target.minute].some((name) => /^\.*$/.test(name)))
    throw new ApiError(400, "A name needs a letter or a digit.");
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new ApiError(400, "This cannot be read as a file. If it is a folder, choose the files in it.");
    });
  await (file.size > API_BODY_BYTES ? sendLarge : sendSmall)(file, target, onProgress, signal);
}

async function sendSmall(file, { space, meeting, minute, replace }, onProgress, signal) {
  const path = meetingPath(idOf(meeting), minute ? `minutes/${encodeURIComponent(idOf(minute))}` : "transcript");
  const address = url(path, { space, replace: String(replace), filename: file.name });
  const { status, responseText } = await authorized((headers) => put(address, file, headers, onProgress, signal));
  if (status !== 200) throw refusal(status, responseText);
}

/** The bucket takes any bytes, so whether they were a transcript shows only once they have been read. */
async function sendLarge(file, { space, meeting, minute, replace }, onProgress, signal) {
  const json = {
    meeting: idOf(meeting),
    minute: minute && idOf(minute),
    size: file.size,
    filename: file.name,
    replace,
    read_first: true,
  };
  const upload = await call("POST", "/uploads", { query: { space }, json, signal });
  const { status } = await put(upload.url, file, {}, onProgress, signal);
  if (status !== 200) throw new Error(`The bucket refused the file with status ${status}.`);
  for (const deadline = Date.now() + READING_MILLISECONDS; Date.now() < deadline;) {
    await sleep(500);
    // The file is on its way whatever becomes of one question about it.
    const outcome = await get(`/uploads/${upload.id}`, { space }).catch((error) =>
      error.status === 404 ? Promise.reject(error) : {},
    );
    if (outcome.status === "stored") return;
    if (outcome.status === "refused") throw new ApiError(outcome.conflict ? 409 : 400, outcome.cause);
  }
  throw new Error("The file was sent, but it has not been read yet. It may still appear among the meetings.");
}

// Unlike fetch, this reports the progress of an upload in every browser.
function put(address, file, headers, onProgress, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("PUT", address);
    for (const header of Object.entries({ ...headers, "Content-Type": "application/octet-stream" })) {
      request.setRequestHeader(...header);
    }
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onload = () => resolve(request);
    request.onerror = () => reject(unreachable());
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
