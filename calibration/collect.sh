#!/usr/bin/env bash
# Saves every score that the gate gives on the exam's sets, for fit.py. It takes about half an hour on two cores.
#
#   collect.sh RUNGS EXAM ARCHIVES REPLIES [standard|small]
#
# RUNGS is the binary, EXAM holds questions/, and ARCHIVES is the folder that the exam's build.py wrote.
set -euo pipefail
rungs=$1 exam=$2 archives=$3 replies=$4 profile=${5:-standard}
RUNGS_HOME=$(mktemp -d)
export RUNGS_HOME
trap 'rm -r "$RUNGS_HOME"' EXIT
# The eager screen lets the most candidates through to the slow models.
printf '[gate]\ncaution = "eager"\n[models]\nprofile = "%s"\n' "$profile" >"$RUNGS_HOME/config.toml"

mkdir -p "$replies"
"$rungs" setup --json | jq .checksums >"$replies/models.json"
ask() { "$rungs" ask --offline --no-escalate --zim "$archives" --explain --json --batch - >"$replies/$1.jsonl"; }
for set in facts long-pages safety yes-no; do
  jq -r .question "$exam/questions/$set.jsonl" | ask "$set"
done
sed -n 's/ = .*//p' "$(dirname "$0")/everyday.txt" | ask everyday
jq -c '{claim, evidence}' "$exam/questions/claims.jsonl" |
  "$rungs" verify --explain --json --batch - >"$replies/claims.jsonl"
