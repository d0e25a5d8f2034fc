/** Finds the files of a project: those under a folder, and those that an import names. */
@NullMarked
package dev.dagsh.kernel.imports;

import org.jspecify.annotations.NullMarked;
