package dev.dagsh.runtime.machine;

import java.util.List;

/** One part of a model's state, in words, for a dump: its tasks, cores, queues, map or rings. */
public record Table(String title, List<String> columns, List<List<String>> rows) {}
