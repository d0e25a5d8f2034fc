# shellcheck shell=bash
# Completion of dagsh for bash. Generated from the commands: see docs/install.md.

# Sets words, files or vary to what follows "COMMAND OPTION". Fails if that takes no value.
_dagsh_value() {
    case $1 in
        'tensor --shape') ;;
        'tensor --dtype') words='f32 f16 bf16 i8 i16 i32 i64 u8 u16 u32 u64 bool fp8e4m3fn fp8e8m0 fp4e2m1' ;;
        'task --in') ;;
        'task --inout') ;;
        'task --out') ;;
        'task --out-existing') ;;
        'task --no-dep') ;;
        'task --alloc') ;;
        'task --after') ;;
        'task --on') words='aic aiv mix dummy' ;;
        'task --blocks') ;;
        'task --duration') ;;
        'task --worker') ;;
        'task --waits-for') ;;
        'edit --in') ;;
        'edit --inout') ;;
        'edit --out') ;;
        'edit --out-existing') ;;
        'edit --no-dep') ;;
        'edit --alloc') ;;
        'edit --after') ;;
        'edit --on') words='aic aiv mix dummy' ;;
        'edit --blocks') ;;
        'edit --duration') ;;
        'edit --worker') ;;
        'edit --waits-for') ;;
        'map insert --task') ;;
        'map insert --run') ;;
        'map lookup --run') ;;
        'map erase --task') ;;
        'map erase --run') ;;
        'dispatch --seed') ;;
        'dispatch --vary') vary=1 ;;
        'dispatch --dump') files=1 ;;
        'sweep --runs') ;;
        'sweep --seed') ;;
        'sweep --for') ;;
        'sweep --shard') ;;
        'sweep --jobs') ;;
        'sweep --allow') words='lost-dependency premature-start double-dispatch double-doorbell split-cohort deadlock livelock out-of-bounds uninitialized-read use-after-free heap-overlap stale-slot capacity task-failed data-race assertion' ;;
        'sweep --junit') files=1 ;;
        'sweep --vary') vary=1 ;;
        'sweep --dump') files=1 ;;
        'explore --max-states') ;;
        'explore --max-memory') ;;
        'explore --allow') words='lost-dependency premature-start double-dispatch double-doorbell split-cohort deadlock livelock out-of-bounds uninitialized-read use-after-free heap-overlap stale-slot capacity task-failed data-race assertion' ;;
        'explore --vary') vary=1 ;;
        'explore --dump') files=1 ;;
        'read --seed') ;;
        'dump --output') files=1 ;;
        'dump --seed') ;;
        'shrink --output') files=1 ;;
        'shrink --script') files=1 ;;
        'shrink --seed') ;;
        'why --steps') ;;
        'why --seed') ;;
        'trace --actor') ;;
        'trace --task') ;;
        'trace --cell') ;;
        'trace --from') ;;
        'trace --to') ;;
        'trace --last') ;;
        'trace --seed') ;;
        'break --actor') ;;
        'break --task') ;;
        'break --write') ;;
        'break --delete') ;;
        'analyze --vary') vary=1 ;;
        'save --format') words='dagsh deps dot perfetto svg' ;;
        'save --seed') ;;
        'split --kernel') ;;
        'split --guard') words='any-write alias eager exact' ;;
        'split --same') ;;
        'split --against') files=1 ;;
        *' --runtime') words='hbg tmr host' ;;
        *' --early-dispatch') words='on off all' ;;
        *' --clusters') ;;
        *' --schedulers') ;;
        *' --workers') ;;
        *' --window') ;;
        *' --heap') ;;
        *' --early-queue') words='auto' ;;
        *' --defect') words='none erase-unconditional partial-write-evicts ready-while-building missed-wakeup wait-list-uninitialized published-overwrites-completed stage-before-fully-placed doorbell-rung-twice block-claim-not-atomic cohort-rung-twice cohort-routed-twice cohort-half-gated rendezvous-not-rechecked drain-retry-aba drain-ignores-exit early-queue-spins-when-full cluster-claim-unchecked early-queue-stale-slot cleanup-frees-slot-chain edge-to-consumed-producer ring-advance-lost empty-heap-refuses full-heap-looks-empty retain-dropped lookup-capped-at-16' ;;
        *' --memory') words='fresh recycled 0xAA' ;;
        *' --sanitize') words='off memory' ;;
        *' --hazards') words='warn ignore fail' ;;
        *' --strategy') words='portfolio random pct pos stall jitter' ;;
        *' --max-steps') words='auto' ;;
        *) return 1 ;;
    esac
}

# Sets options, words and files to what a command takes. Sets group if another word belongs to the command's name.
_dagsh_command() {
    options='' words='' files='' group=''
    case $1 in
        '') words='tensor task edit scope next-run set load undo reset show map dispatch sweep merge explore read expect defects dump replay shrink why trace step continue back break park release print edges check verify analyze save split run help' group=1 ;;
        'scope') words='begin end' group=1 ;;
        'map') words='insert lookup erase list' group=1 ;;
        'tensor') options='--shape --dtype --manual-dep' ;;
        'task') options='--in --inout --out --out-existing --no-dep --alloc --after --on --blocks --sync-start --early-resolve --duration --worker --fails --deferred --waits-for' ;;
        'edit') options='--in --inout --out --out-existing --no-dep --alloc --after --on --blocks --sync-start --early-resolve --duration --worker --fails --deferred --waits-for' ;;
        'scope begin') options='--manual' ;;
        'scope end') options='' ;;
        'next-run') options='' ;;
        'set') options='--json'" $settings" words='runtime early-dispatch clusters schedulers workers window heap early-queue defect memory sanitize hazards strategy max-steps' files=1 ;;
        'load') options='' files=1 ;;
        'undo') options='' ;;
        'reset') options='' ;;
        'show') options='--json'" $settings" files=1 ;;
        'map insert') options='--task --run' ;;
        'map lookup') options='--run --json'" $settings" files=1 ;;
        'map erase') options='--task --run' ;;
        'map list') options='--json'" $settings" files=1 ;;
        'dispatch') options='--seed --vary --dump --json'" $settings" files=1 ;;
        'sweep') options='--runs --seed --for --shard --jobs --stop-on-fault --allow --count --jsonl --junit --vary --dump --json'" $settings" files=1 ;;
        'merge') options='--count --json' files=1 ;;
        'explore') options='--max-states --max-memory --allow --vary --dump --json'" $settings" files=1 ;;
        'read') options='--seed --json'" $settings" files=1 ;;
        'expect') options='--json' words='ok fault inconclusive' ;;
        'defects') options='--scene --json' words='erase-unconditional partial-write-evicts ready-while-building missed-wakeup wait-list-uninitialized published-overwrites-completed stage-before-fully-placed doorbell-rung-twice block-claim-not-atomic cohort-rung-twice cohort-routed-twice cohort-half-gated rendezvous-not-rechecked drain-retry-aba drain-ignores-exit early-queue-spins-when-full cluster-claim-unchecked early-queue-stale-slot cleanup-frees-slot-chain edge-to-consumed-producer ring-advance-lost empty-heap-refuses full-heap-looks-empty retain-dropped lookup-capped-at-16' ;;
        'dump') options='--output --all --seed --json'" $settings" files=1 ;;
        'replay') options='--json'" $settings" files=1 ;;
        'shrink') options='--output --script --seed --json'" $settings" files=1 ;;
        'why') options='--steps --seed --json'" $settings" files=1 ;;
        'trace') options='--actor --task --cell --from --to --last --all --seed --json'" $settings" files=1 ;;
        'step') options='--json' ;;
        'continue') options='--json' ;;
        'back') options='--all --json' ;;
        'break') options='--actor --task --write --delete --clear --json' ;;
        'park') options='--json' ;;
        'release') options='--json' ;;
        'print') options='--all --json' ;;
        'edges') options='--json'" $settings" files=1 ;;
        'check') options='--strict --json'" $settings" files=1 ;;
        'verify') options='--json'" $settings" files=1 ;;
        'analyze') options='--vary --json'" $settings" files=1 ;;
        'save') options='--format --seed --json'" $settings" files=1 ;;
        'split') options='--kernel --guard --same --against --verify --load --json' files=1 ;;
        'run') options='' files=1 ;;
        'help') options='--json' words='tensor task edit scope next-run set load undo reset show map dispatch sweep merge explore read expect defects dump replay shrink why trace step continue back break park release print edges check verify analyze save split run help' ;;
        *) files=1 ;;
    esac
}

_dagsh() {
    local line=${COMP_LINE:0:COMP_POINT} typed command='' at=1 options words files group vary='' word
    local settings='--runtime --early-dispatch --clusters --schedulers --workers --window --heap --early-queue --defect --memory --sanitize --hazards --strategy --max-steps'
    COMPREPLY=()
    # COMP_WORDS is of no use here, since bash splits it at each = as well.
    read -ra typed <<<"$line"
    [[ $line != *[[:space:]] ]] || typed+=('')
    local last=$((${#typed[@]} - 1))
    local current=${typed[last]} option=${typed[last - 1]}

    _dagsh_command ''
    while [[ $group ]] && ((at < last)); do
        command=${command:+$command }${typed[at]}
        at=$((at + 1))
        _dagsh_command "$command"
    done
    [[ $command ]] || options='-c -e --version' files=1
    [[ $current != --*=* ]] || option=${current%%=*} current=${current#*=}

    local operand_words=$words operand_files=$files start=''
    words='' files=''
    if ! _dagsh_value "$command $option"; then
        words=$operand_words files=$operand_files
        [[ $current != -* ]] || words="$options --help" files=''
    elif [[ $vary && $current == *=* ]]; then
        _dagsh_value " --${current%%=*}"
        current=${current#*=}
    elif [[ $vary ]]; then
        for word in $settings; do words+=" ${word#--}="; done
        compopt -o nospace 2>/dev/null
    fi
    [[ $current != *,* ]] || start=${current%,*},
    for word in $words; do
        [[ $start$word != "$current"* ]] || COMPREPLY+=("$start$word")
    done
    # With nothing to offer, bash completes file names.
    [[ $files ]] || compopt +o default 2>/dev/null
    return 0
}

complete -o default -F _dagsh dagsh
