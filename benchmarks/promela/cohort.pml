/*
 * scenes/cohort.dagsh on hbg, from the end of boot: early dispatch, the drain and the rendezvous. Each atomic block is
 * one of dagsh's steps, named in its comment. Scheduler i owns core i; the AIV cores get no work and are left out.
 * -DDEFECT switches on rendezvous-not-rechecked.
 */
#define P 1
#define C 2
#define C_GATED 3
#define TASK(token) (token == P -> P : C)
#define ACK(token) (2 * token)
#define FIN(token) (2 * token + 1)
#define OWNED 1
#define READY 2

mtype = { NONE, STAGING, RELEASED, CLOSED, CLAIMED, OPEN, PUBLISHED, COMPLETED };

byte token[2], status[2], running[2], pending[2];
bool doorbell[2], spare[2];
mtype progress[3];
byte nextBlock[3], collected[3], published;
bool readyP = true, readyC, earlyC; /* No queue ever holds more than one task. */
bool publishListSealed, wakeListSealed[3];
chan handed[2] = [2] of { byte };
bool stop;

mtype early = NONE;
byte owner, stagedMask, runningCores;
bool latch;

mtype phase = CLOSED;
byte attempt, go, acks[2], reports[2];
bool drainHasCohort;

/* Only the checks read these. */
bool pHasFinished, cHasStarted;
byte cPlaced;

#define ROOM(i, withPending) (running[i] == 0 || (withPending && spare[i]))
#define STARTED(i) (running[i] && !pending[i] && status[i] == ACK(running[i]) && !spare[i])
#define FINISHED(i) (running[i] && status[i] == FIN(running[i]))
#define NEWS(i) (STARTED(i) || FINISHED(i))

inline ring(i) {
    d_step { assert(!doorbell[i]); doorbell[i] = true }
}

inline rendezvous() {
    if /* read-running-cores */
    :: runningCores == 0
    :: d_step { runningCores != 0 -> n = runningCores }
        if /* read-staged-cores */
        :: d_step { n != stagedMask % 2 + stagedMask / 2 -> n = 0 }
        :: d_step { n == stagedMask % 2 + stagedMask / 2 -> n = 0 }
            if /* check-cohort-released */
            :: early != RELEASED
            :: early == RELEASED ->
                if /* take-latch */
                :: latch
                :: d_step { !latch -> latch = true }
                    ring(0);
                    ring(1)
                fi
            fi
        fi
    fi
}

/* Only P ever has a block behind it, and that block is gated. */
inline collect() {
    if /* read-status */
    :: !NEWS(me)
    :: d_step { STARTED(me) -> spare[me] = true }
    :: d_step {
            FINISHED(me) ->
            n = TASK(running[me]); running[me] = pending[me]; pending[me] = 0; spare[me] = false
        }
        if /* count-finished */
        :: d_step { n == C && collected[C] == 0 -> collected[n]++; n = 0 }
        :: d_step { n == P || collected[C] == 1 -> collected[n]++ }
            atomic { handed[me]!n; n = 0 } /* hand-to-resolver */
        fi;
        if /* count-promoted */
        :: running[me] == 0
        :: d_step { running[me] != 0 -> runningCores++ }
            rendezvous()
        fi
    fi
}

inline writeToken(value) {
    d_step {
        if
        :: running[me] == 0 -> running[me] = value
        :: else -> assert(!cHasStarted); pending[me] = value
        fi;
        spare[me] = false;
        token[me] = value;
        cPlaced = cPlaced + (value != P);
        assert(cPlaced <= 2)
    }
}

inline claimBlock(task) {
    do
    :: n = nextBlock[task]; /* read-next-block */
        if /* claim-blocks */
        :: atomic { nextBlock[task] == n -> nextBlock[task]++; n = 0; break }
        :: d_step { nextBlock[task] != n -> n = 0 }
        fi
    od
}

inline placeP() {
    claimBlock(P);
    published++; /* count-published */
    progress[P] = PUBLISHED; /* store-published */
    writeToken(P);
    publishListSealed = true; /* seal-list */
    if /* begin-staging */
    :: early != NONE
    :: d_step { early == NONE -> early = STAGING }
        earlyC = true /* push-early */
    fi
}

inline openDrain() {
    attempt++; /* raise-attempt */
    drainHasCohort = true; /* store-cohort */
    phase = OPEN /* open-drain */
}

inline giveUpOwnership() {
    if
    :: d_step { owner & READY -> owner = 0 }
        readyC = true /* return-ready-cohort */
    :: d_step { !(owner & READY) -> owner = 0 }
        if /* recheck-staging */
        :: early == STAGING -> earlyC = true /* return-early-cohort */
        :: early != STAGING
        fi
    fi
}

inline startEarlyCohort() {
    if /* take-ownership */
    :: owner != 0
    :: d_step { owner == 0 -> owner = OWNED }
        if /* check-staging */
        :: early != STAGING -> giveUpOwnership()
        :: early == STAGING ->
            if /* claim-drain */
            :: d_step { phase == CLOSED -> phase = CLAIMED }
                openDrain()
            :: phase != CLOSED -> giveUpOwnership()
            fi
        fi
    fi
}

inline placeShare() {
    claimBlock(C);
    writeToken((owned -> C_GATED : C));
    if /* add-staged-cores */
    :: d_step { owned -> stagedMask = stagedMask | (1 << me) }
    :: !owned
    fi;
    reports[me] = 1 + (running[me] == C_GATED) /* report-done */
}

inline coordinate() {
    if /* count-room */
    :: !(ROOM(0, owned) && ROOM(1, owned)) ->
        if /* await-news */
        :: stop
        :: !stop && (NEWS(0) || NEWS(1)) -> attempt++ /* retry-drain */
        fi
    :: ROOM(0, owned) && ROOM(1, owned) ->
        go = mine; /* say-go */
        placeShare();
        if /* await-reports */
        :: stop && !reports[1]
        :: d_step { reports[1] -> n = reports[0] + reports[1] - 2 }
            d_step { runningCores = n; n = 0 } /* store-running-cores */
            d_step { reports[0] = 0; reports[1] = 0 } /* clear-reports */
            phase = CLOSED; /* close-drain */
#ifndef DEFECT
            if
            :: owned -> rendezvous()
            :: else
            fi
#endif
        fi
    fi
}

inline drain() {
    mine = attempt; /* join-drain */
    owned = owner & OWNED; /* read-owner */
    acks[me] = mine; /* acknowledge */
    if /* await-acks, await-go */
    :: me == 0 && acks[1] == mine -> coordinate()
    :: me == 1 && go == mine ->
        placeShare();
        phase != OPEN || attempt != mine || stop /* await-close */
    :: (me == 0 -> acks[1] : go) != mine && (attempt != mine || stop)
    fi;
    d_step { mine = 0; owned = false }
}

active [2] proctype scheduler() {
    bit me = _pid;
    byte n, mine;
    bool owned;

    /* A pass begins only when there is work for it. If idle passes looped, SPIN would not see a deadlock as one. */
pass:
    if /* check-stop */
    :: stop -> goto left
    :: !stop && (NEWS(me) || phase == OPEN || (phase == CLOSED && (readyP || readyC || earlyC)))
    fi;
    collect();
    if /* check-drain */
    :: phase == OPEN -> drain(); goto pass
    :: phase == CLAIMED -> goto pass
    :: phase == CLOSED
    fi;
    if /* pop-cohort */
    :: !readyC
    :: d_step { readyC -> readyC = false }
        if /* claim-drain */
        :: d_step { phase == CLOSED -> phase = CLAIMED }
            openDrain()
        :: phase != CLOSED -> readyC = true /* return-ready-cohort */
        fi;
        goto pass
    fi;
    if /* pop-batch */
    :: !readyP
    :: d_step { readyP -> readyP = false }
        placeP()
    fi;
    if /* check-ready-queues */
    :: readyP || readyC
    :: !readyP && !readyC ->
        if /* pop-cohort */
        :: !earlyC
        :: d_step { earlyC -> earlyC = false }
            startEarlyCohort()
        fi
    fi;
    goto pass;
left:
    skip
}

inline release() {
    if /* release-unstaged */
    :: d_step { early == NONE -> early = RELEASED }
        readyC = true /* push-ready */
    :: early != NONE ->
        early = RELEASED; /* set-released */
        rendezvous();
        if /* set-ready-flag */
        :: d_step { owner & OWNED -> owner = owner | READY }
        :: d_step { !(owner & OWNED) -> owner = owner | READY }
            readyC = true /* push-ready */
        fi
    fi
}

inline complete(task) {
    progress[task] = COMPLETED; /* store-completed */
    wakeListSealed[task] = true /* seal-list */
}

active proctype resolver() {
    byte n;

    if /* pop-finished */
    :: handed[0]?P
    :: handed[1]?P
    fi;
    complete(P);
    release();
    if /* pop-finished */
    :: handed[0]?C
    :: handed[1]?C
    fi;
    complete(C);
    stop = true /* set-stop */
}

active [2] proctype core() {
    bit me = _pid - 3;
    byte mine;

end:
    do
    :: d_step { token[me] != status[me] / 2 -> mine = token[me] } /* take-token */
        mine != C_GATED || doorbell[me]; /* await-doorbell */
        d_step { /* start-block */
            status[me] = ACK(mine);
            assert(mine == P || (pHasFinished && !pending[0] && !pending[1]));
            cHasStarted = mine != P
        }
        d_step { status[me] = FIN(mine); pHasFinished = pHasFinished || mine == P; mine = 0 } /* finish-block */
    od
}
