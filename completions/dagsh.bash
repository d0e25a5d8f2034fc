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
        'task --not-after') ;;
        'task --on') words='aic aiv mix dummy aic+aiv0 aic+aiv1 aiv0+aiv1' ;;
        'task --blocks') ;;
        'task --duration') ;;
        'task --kernel') ;;
        'task --worker') ;;
        'task --waits-for') ;;
        'task --rank') ;;
        'task --signal') ;;
        'task --wait') ;;
        'task --barrier') words='cores blocks' ;;
        'task --if') ;;
        'edit --in') ;;
        'edit --inout') ;;
        'edit --out') ;;
        'edit --out-existing') ;;
        'edit --no-dep') ;;
        'edit --alloc') ;;
        'edit --narrow') ;;
        'edit --after') ;;
        'edit --not-after') ;;
        'edit --on') words='aic aiv mix dummy aic+aiv0 aic+aiv1 aiv0+aiv1' ;;
        'edit --blocks') ;;
        'edit --duration') ;;
        'edit --kernel') ;;
        'edit --worker') ;;
        'edit --waits-for') ;;
        'edit --rank') ;;
        'edit --signal') ;;
        'edit --wait') ;;
        'edit --barrier') words='cores blocks' ;;
        'edit --if') ;;
        'set --define') ;;
        'load --define') ;;
        'show --define') ;;
        'map insert --task') ;;
        'map insert --run') ;;
        'map lookup --run') ;;
        'map lookup --define') ;;
        'map erase --task') ;;
        'map erase --run') ;;
        'map list --define') ;;
        'dispatch --seed') ;;
        'dispatch --vary') vary=1 ;;
        'dispatch --dump') files=1 ;;
        'dispatch --define') ;;
        'sweep --runs') ;;
        'sweep --seed') ;;
        'sweep --for') ;;
        'sweep --shard') ;;
        'sweep --jobs') ;;
        'sweep --junit') files=1 ;;
        'sweep --vary') vary=1 ;;
        'sweep --dump') files=1 ;;
        'sweep --baseline') files=1 ;;
        'sweep --define') ;;
        'merge --baseline') files=1 ;;
        'explore --max-states') ;;
        'explore --max-memory') ;;
        'explore --preemptions') ;;
        'explore --jobs') ;;
        'explore --vary') vary=1 ;;
        'explore --dump') files=1 ;;
        'explore --define') ;;
        'hunt --symptom') words='crash hang wrong-value' ;;
        'hunt --runs') ;;
        'hunt --define') ;;
        'read --seed') ;;
        'read --define') ;;
        'dump --output') files=1 ;;
        'dump --seed') ;;
        'dump --define') ;;
        'replay --define') ;;
        'shrink --output') files=1 ;;
        'shrink --script') files=1 ;;
        'shrink --seed') ;;
        'shrink --define') ;;
        'why --steps') ;;
        'why --seed') ;;
        'why --define') ;;
        'trace --actor') ;;
        'trace --task') ;;
        'trace --cell') ;;
        'trace --from') ;;
        'trace --to') ;;
        'trace --last') ;;
        'trace --seed') ;;
        'trace --define') ;;
        'step --alternative') ;;
        'break --actor') ;;
        'break --task') ;;
        'break --write') ;;
        'break --delete') ;;
        'edges --task') ;;
        'edges --define') ;;
        'check --define') ;;
        'verify --define') ;;
        'analyze --task') ;;
        'analyze --vary') vary=1 ;;
        'analyze --define') ;;
        'advise --jobs') ;;
        'advise --define') ;;
        'diff --define') ;;
        'size --define') ;;
        'save --format') words='dagsh deps dot perfetto svg html' ;;
        'save --seed') ;;
        'save --around') ;;
        'save --define') ;;
        'split --kernel') ;;
        'split --guard') words='any-write alias eager exact' ;;
        'split --vary') ;;
        'split --define') ;;
        'split --path') files=1 ;;
        'split --same') ;;
        'split --against') files=1 ;;
        'run --define') ;;
        *' --runtime') words='hbg tmr host' ;;
        *' --early-dispatch') words='on off all' ;;
        *' --pending-slots') words='on off' ;;
        *' --ranks') ;;
        *' --clusters') ;;
        *' --schedulers') ;;
        *' --workers') ;;
        *' --window') ;;
        *' --heap') ;;
        *' --dep-pool') words='auto' ;;
        *' --hbg-window') words='auto' ;;
        *' --early-queue') words='auto' ;;
        *' --defect') words='none erase-unconditional partial-write-evicts ready-while-building missed-wakeup wait-list-uninitialized published-overwrites-completed stage-before-fully-placed doorbell-rung-twice block-claim-not-atomic cohort-rung-twice cohort-routed-twice cohort-half-gated rendezvous-not-rechecked drain-retry-aba drain-ignores-exit early-queue-spins-when-full cluster-claim-unchecked early-queue-stale-slot cleanup-frees-slot-chain edge-to-consumed-producer ring-advance-lost empty-heap-refuses full-heap-looks-empty retain-dropped lookup-capped-at-16 failed-producer-forgotten' ;;
        *' --memory') words='fresh recycled 0xAA' ;;
        *' --memory-model') words='auto sc tso pso c11' ;;
        *' --sanitize') words='off memory' ;;
        *' --hazards') words='warn ignore fail' ;;
        *' --strategy') words='portfolio random pct pos stall jitter' ;;
        *' --max-steps') words='auto' ;;
        *' --allow') words='none lost-dependency premature-start double-dispatch double-doorbell split-cohort deadlock livelock out-of-bounds uninitialized-read use-after-free heap-overlap stale-slot capacity task-failed data-race assertion invalid-argument' ;;
        *' --cost.submit') words='auto' ;;
        *' --cost.dispatch') words='auto' ;;
        *' --cost.first-dispatch') words='auto' ;;
        *' --cost.further-dispatch') words='auto' ;;
        *' --cost.launch') words='auto' ;;
        *' --cost.first-launch') words='auto' ;;
        *' --cost.warm-launch') words='auto' ;;
        *' --cost.turnaround') words='auto' ;;
        *' --cost.doorbell') words='auto' ;;
        *' --cost.notice') words='auto' ;;
        *' --cost.collect') words='auto' ;;
        *' --cost.first-collect') words='auto' ;;
        *' --cost.further-collect') words='auto' ;;
        *' --cost.release') words='auto' ;;
        *' --cost.ring') words='auto' ;;
        *' --cost.resolve') words='auto' ;;
        *' --cost.cold-dispatch') words='auto' ;;
        *' --cost.cold-collect') words='auto' ;;
        *) return 1 ;;
    esac
}

# Sets options, words and files to what a command takes. Sets group if another word belongs to the command's name.
_dagsh_command() {
    options='' words='' files='' group=''
    case $1 in
        '') words='tensor task edit get put scope next-run set load undo reset show map dispatch sweep merge explore hunt read expect defects dump replay shrink why trace step continue back break park release print edges check verify analyze advise diff size save split run help' group=1 ;;
        'scope') words='begin end' group=1 ;;
        'map') words='insert lookup erase list' group=1 ;;
        'tensor') options='--shape --dtype --manual-dep' ;;
        'task') options='--in --inout --out --out-existing --no-dep --alloc --after --not-after --on --blocks --sync-start --early-resolve --duration --kernel --worker --fails --deferred --waits-for --rank --signal --wait --barrier --if --skipped' ;;
        'edit') options='--in --inout --out --out-existing --no-dep --alloc --remove --narrow --after --not-after --on --blocks --sync-start --early-resolve --duration --kernel --worker --fails --deferred --waits-for --rank --signal --wait --barrier --if --skipped' ;;
        'get') options='' ;;
        'put') options='' ;;
        'scope begin') options='--manual' ;;
        'scope end') options='' ;;
        'next-run') options='' ;;
        'set') options='--define --json'" $settings" words='runtime early-dispatch pending-slots ranks clusters schedulers workers window heap dep-pool hbg-window early-queue defect memory memory-model sanitize hazards strategy max-steps allow cost.submit cost.dispatch cost.first-dispatch cost.further-dispatch cost.launch cost.first-launch cost.warm-launch cost.turnaround cost.doorbell cost.notice cost.collect cost.first-collect cost.further-collect cost.release cost.ring cost.resolve cost.cold-dispatch cost.cold-collect' files=1 ;;
        'load') options='--define' files=1 ;;
        'undo') options='' ;;
        'reset') options='' ;;
        'show') options='--define --json'" $settings" files=1 ;;
        'map insert') options='--task --run' ;;
        'map lookup') options='--run --define --json'" $settings" files=1 ;;
        'map erase') options='--task --run' ;;
        'map list') options='--define --json'" $settings" files=1 ;;
        'dispatch') options='--seed --vary --dump --define --json'" $settings" files=1 ;;
        'sweep') options='--runs --seed --for --shard --jobs --stop-on-fault --count --jsonl --junit --vary --dump --baseline --define --json'" $settings" files=1 ;;
        'merge') options='--count --baseline --json' files=1 ;;
        'explore') options='--max-states --max-memory --preemptions --jobs --vary --dump --define --json'" $settings" files=1 ;;
        'hunt') options='--symptom --runs --define --json'" $settings" files=1 ;;
        'read') options='--seed --define --json'" $settings" files=1 ;;
        'expect') options='--json' words='ok fault inconclusive' ;;
        'defects') options='--scene --json' words='erase-unconditional partial-write-evicts ready-while-building missed-wakeup wait-list-uninitialized published-overwrites-completed stage-before-fully-placed doorbell-rung-twice block-claim-not-atomic cohort-rung-twice cohort-routed-twice cohort-half-gated rendezvous-not-rechecked drain-retry-aba drain-ignores-exit early-queue-spins-when-full cluster-claim-unchecked early-queue-stale-slot cleanup-frees-slot-chain edge-to-consumed-producer ring-advance-lost empty-heap-refuses full-heap-looks-empty retain-dropped lookup-capped-at-16 failed-producer-forgotten' ;;
        'dump') options='--output --all --seed --define --json'" $settings" files=1 ;;
        'replay') options='--define --json'" $settings" files=1 ;;
        'shrink') options='--output --script --seed --define --json'" $settings" files=1 ;;
        'why') options='--steps --seed --define --json'" $settings" files=1 ;;
        'trace') options='--actor --task --cell --from --to --last --all --seed --define --json'" $settings" files=1 ;;
        'step') options='--alternative --json' ;;
        'continue') options='--json' ;;
        'back') options='--all --json' ;;
        'break') options='--actor --task --write --delete --clear --json' ;;
        'park') options='--json' ;;
        'release') options='--json' ;;
        'print') options='--all --json' ;;
        'edges') options='--task --redundant --define --json'" $settings" files=1 ;;
        'check') options='--strict --fixes --define --json'" $settings" files=1 ;;
        'verify') options='--define --json'" $settings" files=1 ;;
        'analyze') options='--task --vary --define --json'" $settings" files=1 ;;
        'advise') options='--jobs --define --json'" $settings" files=1 ;;
        'diff') options='--define --json'" $settings" files=1 ;;
        'size') options='--define --json'" $settings" files=1 ;;
        'save') options='--format --seed --measured --by-kernel --around --define --json'" $settings" files=1 ;;
        'split') options='--kernel --guard --vary --define --path --same --against --verify --load --json' files=1 ;;
        'run') options='--define' files=1 ;;
        'help') options='--json' words='tensor task edit get put scope next-run set load undo reset show map dispatch sweep merge explore hunt read expect defects dump replay shrink why trace step continue back break park release print edges check verify analyze advise diff size save split run help' ;;
        *) files=1 ;;
    esac
}

_dagsh() {
    local line=${COMP_LINE:0:COMP_POINT} typed command='' at=1 options words files group vary='' word
    local settings='--runtime --early-dispatch --pending-slots --ranks --clusters --schedulers --workers --window --heap --dep-pool --hbg-window --early-queue --defect --memory --memory-model --sanitize --hazards --strategy --max-steps --allow --cost.submit --cost.dispatch --cost.first-dispatch --cost.further-dispatch --cost.launch --cost.first-launch --cost.warm-launch --cost.turnaround --cost.doorbell --cost.notice --cost.collect --cost.first-collect --cost.further-collect --cost.release --cost.ring --cost.resolve --cost.cold-dispatch --cost.cold-collect'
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
