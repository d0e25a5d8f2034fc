package dev.dagsh.runtime.routine.hbg;

/** How far a task has come. It only rises. */
enum Progress {
    PENDING,
    PUBLISHED,
    COMPLETED
}
