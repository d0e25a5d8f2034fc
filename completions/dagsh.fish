# Completion of dagsh for fish. Generated from the commands: see docs/install.md.

# Whether these are all the words between dagsh and the cursor.
function __dagsh_just_after
    set -l words (commandline -opc)
    test "$words[2..]" = "$argv"
end

# Whether the line has one of these commands.
function __dagsh_in
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv; or contains -- "$words[2..3]" $argv
end

function __dagsh_takes_settings
    __dagsh_in 'set' 'show' 'map lookup' 'map list' 'dispatch' 'sweep' 'explore' 'hunt' 'read' 'dump' 'replay' 'shrink' 'why' 'trace' 'edges' 'check' 'verify' 'analyze' 'advise' 'diff' 'size' 'save'
end

# The value at the cursor, without an --option= before it.
function __dagsh_value
    commandline -ct | string replace -r -- '^--[^=]*=' ''
end

# Offers the words after the last comma or equals sign.
function __dagsh_list
    set -l start (__dagsh_value | string match -r -- '.*[,=]')
    printf '%s\n' "$start"$argv
end

function __dagsh_vary
    set -l typed (__dagsh_value | string match -r -- '^[^=]*=')
    set -l setting
    for word in \
        runtime= hbg tmr host \
        early-dispatch= on off all \
        pending-slots= on off \
        ranks= \
        clusters= \
        schedulers= \
        workers= \
        window= \
        heap= \
        dep-pool= auto \
        hbg-window= auto \
        early-queue= auto \
        defect= none erase-unconditional partial-write-evicts ready-while-building missed-wakeup wait-list-uninitialized published-overwrites-completed stage-before-fully-placed doorbell-rung-twice block-claim-not-atomic cohort-rung-twice cohort-routed-twice cohort-half-gated rendezvous-not-rechecked drain-retry-aba drain-ignores-exit early-queue-spins-when-full cluster-claim-unchecked early-queue-stale-slot cleanup-frees-slot-chain edge-to-consumed-producer ring-advance-lost empty-heap-refuses full-heap-looks-empty retain-dropped lookup-capped-at-16 failed-producer-forgotten \
        memory= fresh recycled 0xAA \
        memory-model= auto sc tso pso c11 \
        sanitize= off memory \
        hazards= warn ignore fail \
        strategy= portfolio random pct pos stall jitter \
        max-steps= auto \
        allow= none lost-dependency premature-start double-dispatch double-doorbell split-cohort deadlock livelock out-of-bounds uninitialized-read use-after-free heap-overlap stale-slot capacity task-failed data-race assertion invalid-argument \
        cost.submit= auto \
        cost.dispatch= auto \
        cost.first-dispatch= auto \
        cost.further-dispatch= auto \
        cost.launch= auto \
        cost.first-launch= auto \
        cost.warm-launch= auto \
        cost.turnaround= auto \
        cost.doorbell= auto \
        cost.notice= auto \
        cost.collect= auto \
        cost.first-collect= auto \
        cost.further-collect= auto \
        cost.release= auto \
        cost.ring= auto \
        cost.resolve= auto \
        cost.cold-dispatch= auto \
        cost.cold-collect= auto \

        if string match -q -- '*=' $word
            set setting $word
            test -n "$typed"; or echo $word
        else if test "$typed" = $setting
            __dagsh_list $word
        end
    end
end

complete -c dagsh -f
complete -c dagsh -s h -l help -d 'Explain the command, or list the commands'
complete -c dagsh -n __dagsh_just_after -s V -l version -d 'Print the version'
complete -c dagsh -n __dagsh_just_after -s c -x -d 'Run commands'
complete -c dagsh -n __dagsh_just_after -s e -x -d 'Run JavaScript'
complete -c dagsh -n '__dagsh_just_after; and commandline -ct | string match -qr "[./]"' -F
complete -c dagsh -n "__dagsh_just_after" -a tensor -d 'Declare a buffer that exists before the run'
complete -c dagsh -n "__dagsh_just_after" -a task -d 'Submit a task. Its tags decide what it waits for'
complete -c dagsh -n "__dagsh_just_after" -a edit -d 'Change a task that is already there, or all the tasks of a kernel'
complete -c dagsh -n "__dagsh_just_after" -a get -d 'Have the orchestrator read a view'
complete -c dagsh -n "__dagsh_just_after" -a put -d 'Have the orchestrator write a view'
complete -c dagsh -n "__dagsh_just_after" -a scope -d 'begin, end'
complete -c dagsh -n "__dagsh_just_after" -a next-run -d 'On host, start a run with TensorMap keys of its own'
complete -c dagsh -n "__dagsh_just_after" -a set -d 'Change a setting, or list the settings'
complete -c dagsh -n "__dagsh_just_after" -a load -d 'Load a script, a capture or a dump'
complete -c dagsh -n "__dagsh_just_after" -a undo -d 'Take back the last command that could change the graph or the settings'
complete -c dagsh -n "__dagsh_just_after" -a reset -d 'Empty the workspace, settings too'
complete -c dagsh -n "__dagsh_just_after" -a show -d 'Show the settings that were changed, the tensors and the tasks; or one task, kernel or tensor'
complete -c dagsh -n "__dagsh_just_after" -a map -d 'insert, lookup, erase, list'
complete -c dagsh -n "__dagsh_just_after" -a dispatch -d 'Run the graph once: timed, or as one run of a sweep'
complete -c dagsh -n "__dagsh_just_after" -a sweep -d 'Run many seeds, and count the failures'
complete -c dagsh -n "__dagsh_just_after" -a merge -d 'Add up the results of sweep --shard --json'
complete -c dagsh -n "__dagsh_just_after" -a explore -d 'Try every schedule, for a fault or a proof that there is none'
complete -c dagsh -n "__dagsh_just_after" -a hunt -d 'Find which known bugs give a symptom on this scene'
complete -c dagsh -n "__dagsh_just_after" -a read -d 'Print the values that the last run\'s JavaScript kernels left in a tensor'
complete -c dagsh -n "__dagsh_just_after" -a expect -d 'Assert on the last result'
complete -c dagsh -n "__dagsh_just_after" -a defects -d 'List the historical bugs that --defect switches back on'
complete -c dagsh -n "__dagsh_just_after" -a dump -d 'Show the state where the last run stopped, or write it to a file'
complete -c dagsh -n "__dagsh_just_after" -a replay -d 'Run a dump again, step for step'
complete -c dagsh -n "__dagsh_just_after" -a shrink -d 'Cut a failing run down, while the same kind of fault remains'
complete -c dagsh -n "__dagsh_just_after" -a why -d 'Show the few steps that caused the last run\'s fault'
complete -c dagsh -n "__dagsh_just_after" -a trace -d 'List the last run\'s steps, with a column for each actor'
complete -c dagsh -n "__dagsh_just_after" -a step -d 'Take a step, or several, of the last run or else of the workspace\'s scene'
complete -c dagsh -n "__dagsh_just_after" -a continue -d 'Step on to a breakpoint, or to the run\'s end'
complete -c dagsh -n "__dagsh_just_after" -a back -d 'Go back a step, or several'
complete -c dagsh -n "__dagsh_just_after" -a break -d 'Set a breakpoint, or list them'
complete -c dagsh -n "__dagsh_just_after" -a park -d 'Hold an actor where it is, while the others step'
complete -c dagsh -n "__dagsh_just_after" -a release -d 'Let a parked actor step again'
complete -c dagsh -n "__dagsh_just_after" -a print -d 'Show a cell\'s value where the debugger stands, or the whole state'
complete -c dagsh -n "__dagsh_just_after" -a edges -d 'List the dependencies, and why each exists'
complete -c dagsh -n "__dagsh_just_after" -a check -d 'Find the graph\'s own races: tasks that touch the same elements with no path between them'
complete -c dagsh -n "__dagsh_just_after" -a verify -d 'Compare a capture\'s TensorMap edges with those that dagsh infers from its arguments'
complete -c dagsh -n "__dagsh_just_after" -a analyze -d 'Say where the time goes: the account of the span, the critical path, and the use of the cores'
complete -c dagsh -n "__dagsh_just_after" -a advise -d 'Try single changes, and rank them by the time that they save'
complete -c dagsh -n "__dagsh_just_after" -a diff -d 'Compare two captures or scripts: their tasks, edges, hazards and time'
complete -c dagsh -n "__dagsh_just_after" -a size -d 'Say whether the graph fits the runtime\'s rings and pools, and give the least sizes that would'
complete -c dagsh -n "__dagsh_just_after" -a save -d 'Write the graph, the timeline of the last run, or a report to a file'
complete -c dagsh -n "__dagsh_just_after" -a split -d 'Say whether each Quadrants kernel splits, and if not, why'
complete -c dagsh -n "__dagsh_just_after" -a run -d 'Run a command script or a JavaScript program'
complete -c dagsh -n "__dagsh_just_after" -a help -d 'List the commands, or explain one, or any word that a trace or a fault prints'
complete -c dagsh -n "__dagsh_just_after scope" -a begin -d 'Open a scope, which keeps its tasks alive until it ends'
complete -c dagsh -n "__dagsh_just_after scope" -a end -d 'Close the innermost scope'
complete -c dagsh -n "__dagsh_just_after map" -a insert -d 'Record a task as the writer of a view'
complete -c dagsh -n "__dagsh_just_after map" -a lookup -d 'List the producers of a view, newest first'
complete -c dagsh -n "__dagsh_just_after map" -a erase -d 'Erase a tensor\'s entries, as a consumed task does'
complete -c dagsh -n "__dagsh_just_after map" -a list -d 'List the map\'s entries, oldest first'
complete -c dagsh -n "__dagsh_in 'tensor'" -l shape -x -d 'Its sizes, such as 16x16'
complete -c dagsh -n "__dagsh_in 'tensor'" -l dtype -x -a 'f32 f16 bf16 i8 i16 i32 i64 u8 u16 u32 u64 bool fp8e4m3fn fp8e8m0 fp4e2m1' -d 'The type of its elements'
complete -c dagsh -n "__dagsh_in 'tensor'" -l manual-dep -d 'A chip runtime neither looks it up nor inserts it'
complete -c dagsh -n "__dagsh_in 'task'" -l in -x -d 'Read a view, such as K or K[0:8, :]'
complete -c dagsh -n "__dagsh_in 'task'" -l inout -x -d 'Read and write a view'
complete -c dagsh -n "__dagsh_in 'task'" -l out -x -d 'Write a view, and wait for no writer'
complete -c dagsh -n "__dagsh_in 'task'" -l out-existing -x -d 'The same, as OUTPUT_EXISTING'
complete -c dagsh -n "__dagsh_in 'task'" -l no-dep -x -d 'Take a view, and leave the map alone'
complete -c dagsh -n "__dagsh_in 'task'" -l alloc -x -d 'Write a tensor that the runtime allocates, such as T:256x256:f32'
complete -c dagsh -n "__dagsh_in 'task'" -l after -x -d 'Wait for these earlier tasks'
complete -c dagsh -n "__dagsh_in 'task'" -l not-after -x -d 'Get no edge from these tasks, whatever inference or a capture says'
complete -c dagsh -n "__dagsh_in 'task'" -l on -x -a 'aic aiv mix dummy aic+aiv0 aic+aiv1 aiv0+aiv1' -d 'aic, aiv, mix, two of a cluster as in aic+aiv0, or dummy'
complete -c dagsh -n "__dagsh_in 'task'" -l blocks -x -d 'Its SPMD width'
complete -c dagsh -n "__dagsh_in 'task'" -l sync-start -d 'All its blocks must start together'
complete -c dagsh -n "__dagsh_in 'task'" -l early-resolve -d 'Its consumers may be staged while it runs'
complete -c dagsh -n "__dagsh_in 'task'" -l duration -x -d 'A block\'s time in a timed run'
complete -c dagsh -n "__dagsh_in 'task'" -l kernel -x -d 'The name of its kernel, which groups it with other tasks of the same work'
complete -c dagsh -n "__dagsh_in 'task'" -l worker -x -d 'On host, pin it to a worker, or to a group that starts together'
complete -c dagsh -n "__dagsh_in 'task'" -l fails -d 'Its kernel fails'
complete -c dagsh -n "__dagsh_in 'task'" -l deferred -d 'It completes later, through the wait list'
complete -c dagsh -n "__dagsh_in 'task'" -l waits-for -x -d 'Its kernel cannot finish until that task, maybe a later one, has run'
complete -c dagsh -n "__dagsh_in 'task'" -l rank -x -d 'It exists only on these ranks'
complete -c dagsh -n "__dagsh_in 'task'" -l signal -x -d 'Each block adds 1 to counter C on every peer, or on rank R'
complete -c dagsh -n "__dagsh_in 'task'" -l wait -x -d 'Each block waits until every peer, or rank R, has added N to counter C'
complete -c dagsh -n "__dagsh_in 'task'" -l barrier -x -a 'cores blocks' -d 'A barrier in its kernel, of all cores of its types or of its own blocks'
complete -c dagsh -n "__dagsh_in 'task'" -l if -x -d 'A dispatch predicate reads this view'
complete -c dagsh -n "__dagsh_in 'task'" -l skipped -d 'Its predicate is false: it takes no core, writes nothing and signals nothing'
complete -c dagsh -n "__dagsh_in 'edit'" -l in -x -d 'Read a view, such as K or K[0:8, :]'
complete -c dagsh -n "__dagsh_in 'edit'" -l inout -x -d 'Read and write a view'
complete -c dagsh -n "__dagsh_in 'edit'" -l out -x -d 'Write a view, and wait for no writer'
complete -c dagsh -n "__dagsh_in 'edit'" -l out-existing -x -d 'The same, as OUTPUT_EXISTING'
complete -c dagsh -n "__dagsh_in 'edit'" -l no-dep -x -d 'Take a view, and leave the map alone'
complete -c dagsh -n "__dagsh_in 'edit'" -l alloc -x -d 'Write a tensor that the runtime allocates, such as T:256x256:f32'
complete -c dagsh -n "__dagsh_in 'edit'" -l remove -d 'Take it out'
complete -c dagsh -n "__dagsh_in 'edit'" -l narrow -x -d 'Replace its view of a tensor with this part of it'
complete -c dagsh -n "__dagsh_in 'edit'" -l after -x -d 'Wait for these earlier tasks'
complete -c dagsh -n "__dagsh_in 'edit'" -l not-after -x -d 'Get no edge from these tasks, whatever inference or a capture says'
complete -c dagsh -n "__dagsh_in 'edit'" -l on -x -a 'aic aiv mix dummy aic+aiv0 aic+aiv1 aiv0+aiv1' -d 'aic, aiv, mix, two of a cluster as in aic+aiv0, or dummy'
complete -c dagsh -n "__dagsh_in 'edit'" -l blocks -x -d 'Its SPMD width'
complete -c dagsh -n "__dagsh_in 'edit'" -l sync-start -d 'All its blocks must start together'
complete -c dagsh -n "__dagsh_in 'edit'" -l early-resolve -d 'Its consumers may be staged while it runs'
complete -c dagsh -n "__dagsh_in 'edit'" -l duration -x -d 'A block\'s time in a timed run'
complete -c dagsh -n "__dagsh_in 'edit'" -l kernel -x -d 'The name of its kernel, which groups it with other tasks of the same work'
complete -c dagsh -n "__dagsh_in 'edit'" -l worker -x -d 'On host, pin it to a worker, or to a group that starts together'
complete -c dagsh -n "__dagsh_in 'edit'" -l fails -d 'Its kernel fails'
complete -c dagsh -n "__dagsh_in 'edit'" -l deferred -d 'It completes later, through the wait list'
complete -c dagsh -n "__dagsh_in 'edit'" -l waits-for -x -d 'Its kernel cannot finish until that task, maybe a later one, has run'
complete -c dagsh -n "__dagsh_in 'edit'" -l rank -x -d 'It exists only on these ranks'
complete -c dagsh -n "__dagsh_in 'edit'" -l signal -x -d 'Each block adds 1 to counter C on every peer, or on rank R'
complete -c dagsh -n "__dagsh_in 'edit'" -l wait -x -d 'Each block waits until every peer, or rank R, has added N to counter C'
complete -c dagsh -n "__dagsh_in 'edit'" -l barrier -x -a 'cores blocks' -d 'A barrier in its kernel, of all cores of its types or of its own blocks'
complete -c dagsh -n "__dagsh_in 'edit'" -l if -x -d 'A dispatch predicate reads this view'
complete -c dagsh -n "__dagsh_in 'edit'" -l skipped -d 'Its predicate is false: it takes no core, writes nothing and signals nothing'
complete -c dagsh -n "__dagsh_in 'scope begin'" -l manual -d 'On a chip, infer nothing in it: only --after makes edges'
complete -c dagsh -n "__dagsh_in 'set'" -F
complete -c dagsh -n "__dagsh_in 'set'" -a 'runtime early-dispatch pending-slots ranks clusters schedulers workers window heap dep-pool hbg-window early-queue defect memory memory-model sanitize hazards strategy max-steps allow cost.submit cost.dispatch cost.first-dispatch cost.further-dispatch cost.launch cost.first-launch cost.warm-launch cost.turnaround cost.doorbell cost.notice cost.collect cost.first-collect cost.further-collect cost.release cost.ring cost.resolve cost.cold-dispatch cost.cold-collect'
complete -c dagsh -n "__dagsh_in 'set'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'set'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'load'" -F
complete -c dagsh -n "__dagsh_in 'load'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'show'" -F
complete -c dagsh -n "__dagsh_in 'show'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'show'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'map insert'" -l task -x -d 'The owner'
complete -c dagsh -n "__dagsh_in 'map insert'" -l run -x -d 'The run, counted from 0'
complete -c dagsh -n "__dagsh_in 'map lookup'" -F
complete -c dagsh -n "__dagsh_in 'map lookup'" -l run -x -d 'The run, counted from 0'
complete -c dagsh -n "__dagsh_in 'map lookup'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'map lookup'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'map erase'" -l task -x -d 'Erase only this owner\'s entries'
complete -c dagsh -n "__dagsh_in 'map erase'" -l run -x -d 'The run, counted from 0'
complete -c dagsh -n "__dagsh_in 'map list'" -F
complete -c dagsh -n "__dagsh_in 'map list'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'map list'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'dispatch'" -F
complete -c dagsh -n "__dagsh_in 'dispatch'" -l seed -x -d 'Make run N of a sweep, and not a timed run'
complete -c dagsh -n "__dagsh_in 'dispatch'" -l vary -x -a '(__dagsh_vary)' -d 'Give a row for each value of a setting, or of define.NAME'
complete -c dagsh -n "__dagsh_in 'dispatch'" -l dump -r -F -d 'If there is a fault, write its dump to this file'
complete -c dagsh -n "__dagsh_in 'dispatch'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'dispatch'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'sweep'" -F
complete -c dagsh -n "__dagsh_in 'sweep'" -l runs -x -d 'How many seeds to run'
complete -c dagsh -n "__dagsh_in 'sweep'" -l seed -x -d 'The first seed'
complete -c dagsh -n "__dagsh_in 'sweep'" -l for -x -d 'Run for a time, such as 30s or 5m'
complete -c dagsh -n "__dagsh_in 'sweep'" -l shard -x -d 'Take one of N shares of the seeds, counted from 1'
complete -c dagsh -n "__dagsh_in 'sweep'" -l jobs -x -d 'How many threads to use'
complete -c dagsh -n "__dagsh_in 'sweep'" -l stop-on-fault -d 'Count up to the lowest failing seed'
complete -c dagsh -n "__dagsh_in 'sweep'" -l count -d 'Print only the number of failures'
complete -c dagsh -n "__dagsh_in 'sweep'" -l jsonl -d 'Print each run\'s dispatch result as a line of JSON, in seed order'
complete -c dagsh -n "__dagsh_in 'sweep'" -l junit -r -F -d 'Also write the result as JUnit XML'
complete -c dagsh -n "__dagsh_in 'sweep'" -l vary -x -a '(__dagsh_vary)' -d 'Give a row for each value of a setting, or of define.NAME'
complete -c dagsh -n "__dagsh_in 'sweep'" -l dump -r -F -d 'Write the dump of the first failure to this file, or that of each failing row into this folder'
complete -c dagsh -n "__dagsh_in 'sweep'" -l baseline -r -F -d 'Compare each row with this earlier --json result'
complete -c dagsh -n "__dagsh_in 'sweep'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'sweep'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'merge'" -F
complete -c dagsh -n "__dagsh_in 'merge'" -l count -d 'Print only the number of failures'
complete -c dagsh -n "__dagsh_in 'merge'" -l baseline -r -F -d 'Compare each row with this earlier --json result'
complete -c dagsh -n "__dagsh_in 'merge'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'explore'" -F
complete -c dagsh -n "__dagsh_in 'explore'" -l max-states -x -d 'Give up after this many states'
complete -c dagsh -n "__dagsh_in 'explore'" -l max-memory -x -d 'Give up when the search would take more memory than this'
complete -c dagsh -n "__dagsh_in 'explore'" -l preemptions -x -d 'Try only the schedules that switch away from a running actor at most K times'
complete -c dagsh -n "__dagsh_in 'explore'" -l jobs -x -d 'How many threads to use'
complete -c dagsh -n "__dagsh_in 'explore'" -l vary -x -a '(__dagsh_vary)' -d 'Give a row for each value of a setting, or of define.NAME'
complete -c dagsh -n "__dagsh_in 'explore'" -l dump -r -F -d 'If there is a fault, write its dump to this file'
complete -c dagsh -n "__dagsh_in 'explore'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'explore'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'hunt'" -F
complete -c dagsh -n "__dagsh_in 'hunt'" -l symptom -x -a 'crash hang wrong-value' -d 'What you saw: crash, hang or wrong-value'
complete -c dagsh -n "__dagsh_in 'hunt'" -l runs -x -d 'How many seeds each sweep takes'
complete -c dagsh -n "__dagsh_in 'hunt'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'hunt'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'read'" -F
complete -c dagsh -n "__dagsh_in 'read'" -l seed -x -d 'Look into run N of a sweep, and not the last run'
complete -c dagsh -n "__dagsh_in 'read'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'read'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'expect'" -a 'ok fault inconclusive'
complete -c dagsh -n "__dagsh_in 'expect'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'defects'" -a 'erase-unconditional partial-write-evicts ready-while-building missed-wakeup wait-list-uninitialized published-overwrites-completed stage-before-fully-placed doorbell-rung-twice block-claim-not-atomic cohort-rung-twice cohort-routed-twice cohort-half-gated rendezvous-not-rechecked drain-retry-aba drain-ignores-exit early-queue-spins-when-full cluster-claim-unchecked early-queue-stale-slot cleanup-frees-slot-chain edge-to-consumed-producer ring-advance-lost empty-heap-refuses full-heap-looks-empty retain-dropped lookup-capped-at-16 failed-producer-forgotten'
complete -c dagsh -n "__dagsh_in 'defects'" -l scene -d 'Print only its scene, to save or to pipe into sweep'
complete -c dagsh -n "__dagsh_in 'defects'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'dump'" -F
complete -c dagsh -n "__dagsh_in 'dump'" -l output -r -F -d 'Write the dump to this file, and do not show it'
complete -c dagsh -n "__dagsh_in 'dump'" -l all -d 'Show every row of a long table'
complete -c dagsh -n "__dagsh_in 'dump'" -l seed -x -d 'Look into run N of a sweep, and not the last run'
complete -c dagsh -n "__dagsh_in 'dump'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'dump'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'replay'" -F
complete -c dagsh -n "__dagsh_in 'replay'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'replay'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'shrink'" -F
complete -c dagsh -n "__dagsh_in 'shrink'" -l output -r -F -d 'Write the small run\'s dump to this file'
complete -c dagsh -n "__dagsh_in 'shrink'" -l script -r -F -d 'Write the small scene to this file, as a script'
complete -c dagsh -n "__dagsh_in 'shrink'" -l seed -x -d 'Look into run N of a sweep, and not the last run'
complete -c dagsh -n "__dagsh_in 'shrink'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'shrink'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'why'" -F
complete -c dagsh -n "__dagsh_in 'why'" -l steps -x -d 'Show at most this many steps'
complete -c dagsh -n "__dagsh_in 'why'" -l seed -x -d 'Look into run N of a sweep, and not the last run'
complete -c dagsh -n "__dagsh_in 'why'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'why'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'trace'" -F
complete -c dagsh -n "__dagsh_in 'trace'" -l actor -x -d 'Only these actors\' steps'
complete -c dagsh -n "__dagsh_in 'trace'" -l task -x -d 'Only steps about these tasks'
complete -c dagsh -n "__dagsh_in 'trace'" -l cell -x -d 'Only steps that read or write this cell or region'
complete -c dagsh -n "__dagsh_in 'trace'" -l from -x -d 'Start at step N'
complete -c dagsh -n "__dagsh_in 'trace'" -l to -x -d 'End at step N'
complete -c dagsh -n "__dagsh_in 'trace'" -l last -x -d 'Keep the last N steps that pass'
complete -c dagsh -n "__dagsh_in 'trace'" -l all -d 'Keep the polls too, and show all that each step read and wrote'
complete -c dagsh -n "__dagsh_in 'trace'" -l seed -x -d 'Look into run N of a sweep, and not the last run'
complete -c dagsh -n "__dagsh_in 'trace'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'trace'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'step'" -l alternative -x -d 'Which outcome a step with several has, from 0: the value of a choose, or the store that a load sees'
complete -c dagsh -n "__dagsh_in 'step'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'continue'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'back'" -l all -d 'Go back to the start'
complete -c dagsh -n "__dagsh_in 'back'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'break'" -l actor -x -d 'A step by this actor'
complete -c dagsh -n "__dagsh_in 'break'" -l task -x -d 'A step about this task'
complete -c dagsh -n "__dagsh_in 'break'" -l write -x -d 'A step that changes this cell or region'
complete -c dagsh -n "__dagsh_in 'break'" -l delete -x -d 'Remove breakpoint N'
complete -c dagsh -n "__dagsh_in 'break'" -l clear -d 'Remove all earlier breakpoints'
complete -c dagsh -n "__dagsh_in 'break'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'park'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'release'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'print'" -l all -d 'Show every cell, or every row of a long table'
complete -c dagsh -n "__dagsh_in 'print'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'edges'" -F
complete -c dagsh -n "__dagsh_in 'edges'" -l task -x -d 'Only the edges into and out of this task, or the tasks of this kernel'
complete -c dagsh -n "__dagsh_in 'edges'" -l redundant -d 'Only those that a longer path orders too, each with that path'
complete -c dagsh -n "__dagsh_in 'edges'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'edges'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'check'" -F
complete -c dagsh -n "__dagsh_in 'check'" -l strict -d 'List unchecked pairs, NO_DEP pairs and unretained tensors too, and fail on them'
complete -c dagsh -n "__dagsh_in 'check'" -l fixes -d 'Print only edit lines that order every pair that fails the check; none implies another'
complete -c dagsh -n "__dagsh_in 'check'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'check'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'verify'" -F
complete -c dagsh -n "__dagsh_in 'verify'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'verify'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'analyze'" -F
complete -c dagsh -n "__dagsh_in 'analyze'" -l task -x -d 'Say when this task ran, and what it waited for'
complete -c dagsh -n "__dagsh_in 'analyze'" -l vary -x -a '(__dagsh_vary)' -d 'Give a row for each value of a setting, or of define.NAME'
complete -c dagsh -n "__dagsh_in 'analyze'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'analyze'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'advise'" -F
complete -c dagsh -n "__dagsh_in 'advise'" -l jobs -x -d 'How many threads to use'
complete -c dagsh -n "__dagsh_in 'advise'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'advise'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'diff'" -F
complete -c dagsh -n "__dagsh_in 'diff'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'diff'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'size'" -F
complete -c dagsh -n "__dagsh_in 'size'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'size'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'save'" -F
complete -c dagsh -n "__dagsh_in 'save'" -l format -x -a 'dagsh deps dot perfetto svg html' -d 'dagsh, deps, dot, perfetto, svg or html'
complete -c dagsh -n "__dagsh_in 'save'" -l seed -x -d 'Look into run N of a sweep, and not the last run'
complete -c dagsh -n "__dagsh_in 'save'" -l measured -d 'For svg and perfetto: draw the run in the capture\'s timing file, and not a prediction'
complete -c dagsh -n "__dagsh_in 'save'" -l by-kernel -d 'For dot: one node for all the tasks of a kernel'
complete -c dagsh -n "__dagsh_in 'save'" -l around -x -d 'For dot: only this task, its producers and its consumers'
complete -c dagsh -n "__dagsh_in 'save'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'save'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'split'" -F
complete -c dagsh -n "__dagsh_in 'split'" -l kernel -x -d 'Only the kernels of this name'
complete -c dagsh -n "__dagsh_in 'split'" -l guard -x -a 'any-write alias eager exact' -d 'When a load may be recomputed after a write: any-write, alias, eager or exact (the default)'
complete -c dagsh -n "__dagsh_in 'split'" -l vary -x -d 'List only the kernels whose decision differs between these guards'
complete -c dagsh -n "__dagsh_in 'split'" -l define -x -d 'The value of a setting that qd.static asks about, such as cfg.sleeping=true'
complete -c dagsh -n "__dagsh_in 'split'" -l path -r -F -d 'A folder to import from, besides the file\'s own package'
complete -c dagsh -n "__dagsh_in 'split'" -l same -x -d 'The caller passes one buffer for both arrays'
complete -c dagsh -n "__dagsh_in 'split'" -l against -r -F -d 'Count the constructs that an older version of the file or folder has left in the cache'
complete -c dagsh -n "__dagsh_in 'split'" -l verify -d 'Run each split and its whole kernel, and compare the results'
complete -c dagsh -n "__dagsh_in 'split'" -l load -d 'Add a task for each construct to the graph'
complete -c dagsh -n "__dagsh_in 'split'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_in 'run'" -F
complete -c dagsh -n "__dagsh_in 'run'" -l define -x -d 'Give a JavaScript source this text as defines.NAME'
complete -c dagsh -n "__dagsh_in 'help'" -a 'tensor task edit get put scope next-run set load undo reset show map dispatch sweep merge explore hunt read expect defects dump replay shrink why trace step continue back break park release print edges check verify analyze advise diff size save split run help'
complete -c dagsh -n "__dagsh_in 'help'" -l json -d 'Print the result as one line of JSON'
complete -c dagsh -n "__dagsh_takes_settings" -l runtime -x -a 'hbg tmr host' -d 'Which runtime to model: hbg, tmr or host'
complete -c dagsh -n "__dagsh_takes_settings" -l early-dispatch -x -a 'on off all' -d 'Stage consumers early: on (after --early-resolve producers), off or all'
complete -c dagsh -n "__dagsh_takes_settings" -l pending-slots -x -a 'on off' -d 'A core takes its next block while it runs one; off is one slot a core'
complete -c dagsh -n "__dagsh_takes_settings" -l ranks -x -d 'Chips that each run the graph, and share only counters'
complete -c dagsh -n "__dagsh_takes_settings" -l clusters -x -d 'Clusters on the chip, each one AIC and two AIV cores'
complete -c dagsh -n "__dagsh_takes_settings" -l schedulers -x -d 'Scheduler threads on the chip; lowered to the number of clusters'
complete -c dagsh -n "__dagsh_takes_settings" -l workers -x -d 'Workers of the host runtime'
complete -c dagsh -n "__dagsh_takes_settings" -l window -x -d 'Task slots in each ring of tmr: one size, or four with commas'
complete -c dagsh -n "__dagsh_takes_settings" -l heap -x -d 'Heap bytes in each ring of tmr: one size, or four with commas'
complete -c dagsh -n "__dagsh_takes_settings" -l dep-pool -x -a 'auto' -d 'Entries in each ring\'s dependency pool on tmr; auto has no limit in a run'
complete -c dagsh -n "__dagsh_takes_settings" -l hbg-window -x -a 'auto' -d 'Task slots of hbg, for the whole graph; auto has no limit in a run'
complete -c dagsh -n "__dagsh_takes_settings" -l early-queue -x -a 'auto' -d 'Entries in each early queue; auto is 256 on tmr and 64 on hbg'
complete -c dagsh -n "__dagsh_takes_settings" -l defect -x -a '(__dagsh_list none erase-unconditional partial-write-evicts ready-while-building missed-wakeup wait-list-uninitialized published-overwrites-completed stage-before-fully-placed doorbell-rung-twice block-claim-not-atomic cohort-rung-twice cohort-routed-twice cohort-half-gated rendezvous-not-rechecked drain-retry-aba drain-ignores-exit early-queue-spins-when-full cluster-claim-unchecked early-queue-stale-slot cleanup-frees-slot-chain edge-to-consumed-producer ring-advance-lost empty-heap-refuses full-heap-looks-empty retain-dropped lookup-capped-at-16 failed-producer-forgotten)' -d 'Historical bugs to switch on, with commas between them'
complete -c dagsh -n "__dagsh_takes_settings" -l memory -x -a 'fresh recycled 0xAA' -d 'What pooled memory holds at the start: fresh, recycled or a fill byte such as 0xAA'
complete -c dagsh -n "__dagsh_takes_settings" -l memory-model -x -a 'auto sc tso pso c11' -d 'For a protocol: sc, tso, pso or c11; auto is the one that its script names'
complete -c dagsh -n "__dagsh_takes_settings" -l sanitize -x -a 'off memory' -d 'With memory, reading a cell that this run never wrote is a fault'
complete -c dagsh -n "__dagsh_takes_settings" -l hazards -x -a 'warn ignore fail' -d 'The graph\'s own races: warn, ignore, or fail when one happens in a run'
complete -c dagsh -n "__dagsh_takes_settings" -l strategy -x -a 'portfolio random pct pos stall jitter' -d 'Who steps next: portfolio, random, pct, pos, stall or jitter'
complete -c dagsh -n "__dagsh_takes_settings" -l max-steps -x -a 'auto' -d 'Steps before a run is tested for livelock; auto grows with the graph'
complete -c dagsh -n "__dagsh_takes_settings" -l allow -x -a '(__dagsh_list none lost-dependency premature-start double-dispatch double-doorbell split-cohort deadlock livelock out-of-bounds uninitialized-read use-after-free heap-overlap stale-slot capacity task-failed data-race assertion invalid-argument)' -d 'Kinds of fault that sweep and explore count as ok'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.submit -x -a 'auto' -d 'A submit, in place of the recorded ones'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.dispatch -x -a 'auto' -d 'Giving a block to a core'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.first-dispatch -x -a 'auto' -d 'The same for the first core of a pass'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.further-dispatch -x -a 'auto' -d 'The same for each further one'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.launch -x -a 'auto' -d 'From a token to the start, on an idle core'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.first-launch -x -a 'auto' -d 'The same for a core\'s first block'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.warm-launch -x -a 'auto' -d 'The same for its later blocks'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.turnaround -x -a 'auto' -d 'From a block\'s end to the start of the pending one'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.doorbell -x -a 'auto' -d 'From a doorbell to the start'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.notice -x -a 'auto' -d 'Until an idle thread sees a change'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.collect -x -a 'auto' -d 'Collecting a block from a core'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.first-collect -x -a 'auto' -d 'The same for the first core of a pass'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.further-collect -x -a 'auto' -d 'The same for each further one'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.release -x -a 'auto' -d 'Releasing a consumer'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.ring -x -a 'auto' -d 'Ringing a doorbell'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.resolve -x -a 'auto' -d 'Completing a dummy, or on hbg any task'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.cold-dispatch -x -a 'auto' -d 'What the run\'s first dispatch takes more'
complete -c dagsh -n "__dagsh_takes_settings" -l cost.cold-collect -x -a 'auto' -d 'What the run\'s first collect takes more'
