/*
 * scenes/erase-race.dagsh on the host runtime. Each atomic block is one of dagsh's steps, named in its comment.
 * -DDEFECT switches on erase-unconditional.
 */
#define A 0
#define B 1
#define C 2
#define NONE 3
#define PINNED 0
#define ANY 1
#define QUEUE_OF(t) (t == B -> ANY : PINNED)

mtype = { BUILDING, PENDING, READY, RUNNING, COMPLETED, CONSUMED };

mtype state[3];
byte references[3];
byte writer = NONE; /* The TensorMap: who owns the entry for K. */
byte producer = NONE; /* The task that C holds a reference to. */
bool joined, counted, released; /* C is among its consumers; C's count is 1; C has had its release. */
chan ready[2] = [2] of { byte };
byte mailbox = NONE, completion = NONE, wakes, unfinished;
bool stop;
bool bHasFinished; /* Only the check reads this. */

inline unreference(task) {
    if /* drop-reference */
    :: d_step { references[task] > 1 -> references[task]-- }
    :: d_step { references[task] == 1 -> references[task]-- }
        if /* consume */
        :: state[task] == CONSUMED
        :: d_step { state[task] != CONSUMED -> state[task] = CONSUMED }
            if /* erase-entries */
            :: task == C
#ifdef DEFECT
            :: d_step { task != C -> writer = NONE }
#else
            :: d_step { task != C -> writer = (writer == task -> NONE : writer) }
#endif
            fi
        fi
    fi
}

inline takeSlot(task) {
    d_step { state[task] = BUILDING; references[task] = 2; unfinished++ }
}

inline publishCount(task) {
    if
    :: d_step { joined && !released -> counted = true; state[task] = PENDING }
    :: d_step { !joined || released -> counted = joined; state[task] = READY }
        ready[QUEUE_OF(task)]!task; /* push-ready */
        wakes++ /* wake-scheduler */
    fi
}

active proctype orchestrator() {
    byte found;

    takeSlot(A);
    writer = A; /* insert-entry */
    publishCount(A);

    takeSlot(B);
    writer = NONE; /* remove-entries */
    writer = B; /* insert-entry */
    publishCount(B);

    unreference(A);
    unreference(B);

    takeSlot(C);
    if /* look-up */
    :: writer == NONE
    :: d_step { writer != NONE -> found = writer }
        d_step { /* join-producer */
            if
            :: state[found] == CONSUMED
            :: else -> references[found]++; producer = found; joined = state[found] != COMPLETED
            fi;
            found = 0
        }
    fi;
    publishCount(C);
    unreference(C);

    unfinished == 0; /* await-all-tasks */
    stop = true /* set-stop */
}

inline assign(queue) {
    if
    :: atomic { nempty(ready[queue]) -> ready[queue]?mailbox; state[mailbox] = RUNNING; busy = true; goto waiting }
    :: empty(ready[queue])
    fi
}

active proctype scheduler() {
    byte t, wakesSeen;
    bool busy;

popping:
    if /* pop-completion */
    :: d_step { completion != NONE -> t = completion; completion = NONE; busy = false }
        if /* set-final-state */
        :: d_step { !(joined && producer == t) -> state[t] = COMPLETED }
        :: d_step { joined && producer == t -> state[t] = COMPLETED }
            if /* release-consumer */
            :: d_step { state[C] != PENDING -> released = true }
            :: d_step { state[C] == PENDING -> released = true; state[C] = READY }
                ready[PINNED]!C /* push-ready */
            fi
        fi;
        unreference(t);
        if
        :: t == C && producer != NONE -> unreference(producer)
        :: else
        fi;
        d_step { unfinished--; t = 0 } /* count-done */
        goto popping
    :: completion == NONE && !busy ->
        assign(PINNED);
        assign(ANY)
    :: completion == NONE && busy
    fi;
waiting:
    if /* await-wake-up */
    :: d_step { wakes != wakesSeen || completion != NONE -> wakesSeen = wakes }
        goto popping
    :: wakes == wakesSeen && completion == NONE && stop
    fi
}

active proctype worker() {
    byte t;

end:
    do
    :: d_step { mailbox != NONE -> t = mailbox; mailbox = NONE; assert(t != C || bHasFinished) } /* start-task */
        d_step { completion = t; bHasFinished = bHasFinished || t == B; t = 0 } /* finish-task */
    od
}
