/** A Spark job that spreads one sweep over many machines. */
@NullMarked
package dev.dagsh.cluster;

import org.jspecify.annotations.NullMarked;
