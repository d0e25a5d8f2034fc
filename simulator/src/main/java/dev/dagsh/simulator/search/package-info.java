/** Many runs of a scene, and all of them. */
@NullMarked
package dev.dagsh.simulator.search;

import org.jspecify.annotations.NullMarked;
