// Calls the server. The token is kept for this origin alone; a cookie would go to every port of the machine.

import { plain } from "./wording.js";

const TOKEN = "rungs-token";
/** How long the server may take, in seconds: to say that it is there, to reply, and over work that waits on others. */
export const PATIENCE = { pulse: 5, usual: 45, long: 150, transfer: 1800 };
/** In a climb, the silence after which the server is asked whether it is there, and the longest wait of all. */
const SILENCE_MS = 10_000;
const LONGEST_CLIMB_MS = 600_000;

/** Tells of "change" when this browser signs in or out, in any tab. */
export const account = new EventTarget();
addEventListener("storage", ({ key }) => (key === TOKEN || key === null) && account.dispatchEvent(new Event("change")));

export function signIn(token) {
  localStorage.setItem(TOKEN, token);
  account.dispatchEvent(new Event("change"));
}

export function signOut({ revoked = false } = {}) {
  localStorage.removeItem(TOKEN);
  account.dispatchEvent(Object.assign(new Event("change"), { revoked }));
}

export function hasToken() {
  return localStorage.getItem(TOKEN) !== null;
}

function outOfReach(message) {
  return Object.assign(new Error(message), { outOfReach: true });
}

const silent = () => outOfReach("Rungs is not answering. Try again, or restart it.");

/** `read` takes the body, so that a reply which breaks off is timed too. */
async function call(method, path, { body, seconds = PATIENCE.usual, stop = new AbortController(), read }) {
  const token = localStorage.getItem(TOKEN);
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const isJson = body && !(body instanceof Blob);
  if (isJson) headers["Content-Type"] = "application/json";
  const timer = setTimeout(() => stop.abort(silent()), seconds * 1000);
  let response;
  try {
    response = await fetch(path, { method, headers, signal: stop.signal, body: isJson ? JSON.stringify(body) : body });
    if (response.ok) return await (read ? read(response) : response.json());
  } catch (error) {
    if (stop.signal.aborted) throw stop.signal.reason;
    throw error.status ? error : outOfReach("Rungs cannot be reached. Is it running, and is this device on its network?");
  } finally {
    clearTimeout(timer);
  }
  const { error = "Rungs could not do that" } = await response.json().catch(() => ({}));
  const revoked = response.status === 401 && token !== null;
  if (revoked && token === localStorage.getItem(TOKEN)) signOut({ revoked });
  const message = response.status === 401 ? "This device is not signed in." : plain(error);
  throw Object.assign(new Error(message), { status: response.status, revoked });
}

function address(path, parameters) {
  return `/v1/${path}${parameters ? `?${new URLSearchParams(parameters)}` : ""}`;
}

export const get = (path, parameters, seconds) => call("GET", address(path, parameters), { seconds });
export const post = (path, body = {}, seconds = PATIENCE.usual) => call("POST", address(path), { body, seconds });
export const put = (path, body) => call("PUT", address(path), { body });
export const patch = (path, body) => call("PATCH", address(path), { body });
export const remove = (path, parameters, seconds) => call("DELETE", address(path, parameters), { seconds });

export function upload(path, file, parameters) {
  return call("POST", address(path, parameters), { body: file, seconds: PATIENCE.transfer });
}

/** A link or an image element cannot send the token, so files are fetched. */
export function file(path, parameters) {
  return call("GET", address(path, parameters), { seconds: PATIENCE.transfer, read: (response) => response.blob() });
}

/** Takes a turn, and gives each event to `hear` as it arrives. A slow climb goes on for as long as the server is there. */
export async function converse(body, stop, hear) {
  const pulse = () => call("GET", "/healthz", { seconds: PATIENCE.pulse }).catch(() => stop.abort(silent()));
  const watch = setInterval(pulse, SILENCE_MS);
  const read = async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      for (const news of lines.map((line) => JSON.parse(line))) {
        if (news.event === "error") throw Object.assign(new Error(plain(news.error)), { status: 500 });
        hear(news);
        if (news.event === "turn") return;
      }
    }
    throw new Error("The reply broke off.");
  };
  await call("POST", address("converse"), { body, stop, read, seconds: LONGEST_CLIMB_MS / 1000 }).finally(() => clearInterval(watch));
}
