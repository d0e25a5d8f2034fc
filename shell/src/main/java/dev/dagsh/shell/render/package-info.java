/** Results, and how they reach people and programs: text, tables, JSON and exit statuses. */
@NullMarked
package dev.dagsh.shell.render;

import org.jspecify.annotations.NullMarked;
