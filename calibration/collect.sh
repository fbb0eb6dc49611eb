#!/usr/bin/env bash
# Saves every score that the gate gives on the exam's sets and on our own, for fit.py. It takes about half an hour.
#
#   collect.sh RUNGS EXAM ARCHIVES EXPLANATIONS REPLIES [standard|small]
#
# RUNGS is the binary and EXAM holds questions/. ARCHIVES and EXPLANATIONS are the folders that the exam's build.py wrote,
# without --explanations and with it.
set -euo pipefail
rungs=$1 exam=$2 archives=$3 explanations=$4 replies=$5 profile=${6:-standard}
RUNGS_HOME=$(mktemp -d)
export RUNGS_HOME
trap 'rm -r "$RUNGS_HOME"' EXIT
printf '[ask]\ndeadline_seconds = 300\n[models]\nprofile = "%s"\n' "$profile" >"$RUNGS_HOME/config.toml"

mkdir -p "$replies"
"$rungs" setup --json | jq .checksums >"$replies/models.json"
ask() { "$rungs" ask --offline --no-escalate --zim "${2:-$archives}" --explain --json --batch - >"$replies/$1.jsonl"; }
for set in facts lookups long-pages safety yes-no repairs threads; do
  jq -r .question "$exam/questions/$set.jsonl" | ask "$set"
done
jq -r .question "$exam/questions/explanations.jsonl" | ask explanations "$explanations"
for set in everyday explaining advice; do
  sed -n 's/ = .*//p' "$(dirname "$0")/$set.txt" | ask "$set"
done
jq -c '{claim, evidence}' "$exam/questions/claims.jsonl" |
  "$rungs" verify --explain --json --batch - >"$replies/claims.jsonl"
