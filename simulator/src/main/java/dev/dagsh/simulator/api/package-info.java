/** The supported Java API. Every other package is internal, and may change in any release. */
@NullMarked
package dev.dagsh.simulator.api;

import org.jspecify.annotations.NullMarked;
