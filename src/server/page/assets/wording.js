// The server's messages are written for a terminal too. Here they lose their commands, ids and setting names.

import { capital } from "./format.js";

const SETTING = /`?\b(?:web|server|library|language_model|tickets|voice|memory|models|documents)\.(?:url|hosts|[a-z]+_[a-z_]+)\b`?/.source;
const FOR_A_TERMINAL = /`rungs\b|(?:^|\s)--\w|\bthe command\b|openapi\.json|\bRUNGS_/;
const REWRITES = [
  // What a library adds to a failed request says nothing that the first words do not.
  [/: error sending request.*/s, ""],
  [/^no \w+ has the id.*/s, "that is no longer in memory"],
  [/^there is no ticket.*/s, "that question is no longer there"],
  [/^ticket \d+ ?/, (whole, at, text) => (whole === text ? "" : "this ")],
  [/\b[0-9a-f]{12,}\b/g, "that"],
  [new RegExp(` in (?:${SETTING}|\\[\\[\\w+\\]\\])`, "g"), ""],
  [new RegExp(SETTING, "g"), (name) => (name.includes("url") ? "its address in the settings" : "the settings")],
  [/`?\burl\b`?/g, "address"],
  [/`/g, ""],
];

/** Whole sentences, or nothing if all of it was for a terminal. */
export function plain(message) {
  const [cause, ...cures] = message.split("; ");
  const kept = [cause, ...cures.filter((cure) => !FOR_A_TERMINAL.test(cure))].join("; ");
  const text = REWRITES.reduce((so, [pattern, words]) => so.replace(pattern, words), kept).trim();
  return text && capital(text.replace(/(?<![.?!])$/, ".")).replace(/^Ntfy\b/, "ntfy");
}

/** What to do when Rungs cannot be asked. */
export function inAnEmergency(number) {
  return `If anyone is in danger, do not wait for Rungs: call ${number ?? "your emergency number"} now.`;
}
