/* philosophers.js, with one atomic block for each of its steps. */
bit fork[SIZE];

#define LOWER (_pid + 1 < SIZE -> _pid : 0)
#define HIGHER (_pid + 1 < SIZE -> _pid + 1 : _pid)

active [SIZE] proctype philosopher() {
  d_step { fork[LOWER] == 0 -> fork[LOWER] = 1 };
  d_step { fork[HIGHER] == 0 -> fork[HIGHER] = 1 };
  fork[HIGHER] = 0;
  fork[LOWER] = 0
}
