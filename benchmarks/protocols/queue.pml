/* queue.js, with one atomic block for each of its steps. Dead locals are cleared. */
byte head, tail, slot[2], taken[2 * SIZE + 1];
byte turn[2] = { 0, 1 };

#define TAKE_TICKET(counter, lead) \
  ticket = counter; \
  atomic { turn[ticket % 2] >= ticket + lead -> \
    if :: turn[ticket % 2] > ticket + lead -> ticket = 0; goto again :: else fi }; \
  atomic { if :: counter == ticket -> counter++ :: else -> ticket = 0; goto again fi }

#define NEXT_ITEM \
  count++; if :: count < SIZE -> goto again :: else fi

active [2] proctype producer() {
  byte count, ticket;
again:
  TAKE_TICKET(tail, 0);
  slot[ticket % 2] = 1 + _pid * SIZE + count;
  atomic { turn[ticket % 2] = ticket + 1; ticket = 0; NEXT_ITEM }
}

active [2] proctype consumer() {
  byte count, ticket, item;
again:
  TAKE_TICKET(head, 1);
  item = slot[ticket % 2];
  d_step { turn[ticket % 2] = ticket + 2; ticket = 0 };
  atomic { assert(item > 0 && taken[item] == 0); taken[item]++; item = 0; NEXT_ITEM }
}
