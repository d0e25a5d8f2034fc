/** What tmr and hbg share: two-slot cores, placing, early dispatch, cohorts, the drain and the wait list. */
@NullMarked
package dev.dagsh.runtime.routine.chip;

import org.jspecify.annotations.NullMarked;
