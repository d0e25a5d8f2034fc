/** The HTML report: one page, with its style, its script and its data inside, that needs no network and no dagsh. */
@NullMarked
package dev.dagsh.shell.report;

import org.jspecify.annotations.NullMarked;
