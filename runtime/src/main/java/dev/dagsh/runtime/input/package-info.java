/** Reading what users type, and refusing it in one clear line. */
@NullMarked
package dev.dagsh.runtime.input;

import org.jspecify.annotations.NullMarked;
