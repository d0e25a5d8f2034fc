/* filter.js, with one atomic block for each of its steps. */
byte inside, floors[SIZE], last[SIZE];

#define SKIP_SELF if :: other == _pid -> other++ :: else fi
#define NEXT_OTHER \
  other++; SKIP_SELF; \
  if \
  :: other < SIZE -> goto spin \
  :: else -> other = 0; at++; if :: at < SIZE -> goto climb :: else -> goto enter fi \
  fi

active [SIZE] proctype thread() {
  byte at = 1, other;
climb:
  floors[_pid] = at;
  atomic { last[at] = _pid; SKIP_SELF };
spin:
  atomic { if :: floors[other] < at -> NEXT_OTHER :: else fi };
  atomic { if :: last[at] == _pid -> goto spin :: else -> NEXT_OTHER fi };
enter:
  atomic { assert(inside == 0); inside++ };
  inside--;
  floors[_pid] = 0
}
