/**
 * Splitting a Quadrants kernel into constructs that are compiled and cached apart. Start at {@link
 * dev.dagsh.kernel.Project}.
 *
 * <p>A file is found by {@code imports}, and goes through {@code syntax}, {@code expand}, {@code decide} and {@code verify}, in that order. The last
 * three share the {@code ir} of an expanded kernel and the arithmetic of {@code value}.
 */
@NullMarked
package dev.dagsh.kernel;

import org.jspecify.annotations.NullMarked;
