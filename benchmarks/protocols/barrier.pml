/* barrier.js, with one atomic block for each of its steps. */
byte arrived, sense, reached[SIZE];

active [SIZE] proctype thread() {
  byte round = 1;
again:
  reached[_pid] = round;
  atomic { arrived++; if :: arrived < SIZE -> goto waiting :: else fi };
  arrived = 0;
  atomic { sense = round % 2; goto passed };
waiting:
  sense == round % 2;
passed:
  atomic {
    assert(reached[(_pid + 1) % SIZE] >= round);
    round++;
    if :: round <= 3 -> goto again :: else fi
  }
}
