// Who is looking, and how the rungs stand.

import { get, signIn } from "./api.js";
import { el, field, form } from "./dom.js";

/** Kept in the browser, since it is needed most when the server is out of reach. */
const NUMBER = "rungs-emergency-number";
const PATIENCE_SECONDS = 10;

/** The last reply of /v1/status; null for someone who is not let in. */
export let status = null;

export function isPerson() {
  return status?.role === "person";
}

export function emergencyNumber() {
  return localStorage.getItem(NUMBER) || null;
}

export async function refresh() {
  try {
    status = await get("status", null, PATIENCE_SECONDS);
    localStorage.setItem(NUMBER, status.emergency_number ?? "");
  } catch (error) {
    if (error.revoked) return refresh();
    if (error.status !== 401) throw error;
    status = null;
  }
}

export function forgetStatus() {
  status = null;
}

/** The token in a sign-in link, or in a pasted token. */
export function tokenIn(text) {
  return text.match(/rungs_\w+/)?.[0];
}

export function signInForm(reason) {
  const submit = ({ token: pasted }) => {
    const token = tokenIn(pasted.value);
    if (!token) throw new Error("That is no sign-in link. Paste the whole of it.");
    signIn(token);
  };
  return el(
    "section.narrow",
    el("h1", "Sign in"),
    el("p.lede", reason, " On a device that is signed in, open Sources, then Devices, and scan the code that it shows."),
    form(submit, el("div.entry", field("token", "Or paste a sign-in link", { type: "password" }), el("button.main", "Sign in"))),
    el("p.note", "Is this the first device? The Home Assistant add-on keeps a link in the file sign-in.txt, in its folder. ",
      "Otherwise, whoever installed Rungs can print one there with ", el("code", "rungs token"), "."),
  );
}
