#!/usr/bin/env bash
# The counts of sync-start-crash.js, from a plain pipeline: each batch of seeds prints a number, and awk adds them up.
set -euo pipefail

here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
scene=$here/../scenes/sync-start-early-dispatch.dagsh
batch=1000
first_seeds=(0 1000)

# $DAGSH, or the launcher of this checkout or unpacked archive.
dagsh=${DAGSH:-$here/../../dagsh}
[[ -n ${DAGSH:-} || -x $dagsh ]] || dagsh=$here/../../bin/dagsh

# Status 1 only says that the sweep found something. Any other status is a real error, and stops the script.
batches() {
  for seed in "${first_seeds[@]}"; do
    "$dagsh" sweep "$scene" --seed "$seed" --runs "$batch" --count "$@" || (($? == 1))
  done
}

count() {
  batches "${@:2}" | awk -v label="$1" -v batch="$batch" \
    '{ failures += $1 } END { printf "%-26s%5d of %d\n", label, failures, NR * batch }'
}

count "hbg, after other work" --defect wait-list-uninitialized --memory recycled
count "hbg, alone" --defect wait-list-uninitialized --memory fresh
count "tmr, after other work" --runtime tmr --memory recycled
count "early dispatch off" --defect wait-list-uninitialized --memory recycled --early-dispatch off
count "fixed, after other work" --memory recycled
