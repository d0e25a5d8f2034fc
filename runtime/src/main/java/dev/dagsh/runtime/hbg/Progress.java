package dev.dagsh.runtime.hbg;

/** How far a task has come. It only rises. */
enum Progress {
    PENDING,
    PUBLISHED,
    COMPLETED
}
