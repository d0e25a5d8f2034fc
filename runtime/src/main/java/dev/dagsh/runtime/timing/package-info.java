/** What things take: the costs of the runtime's own work, and the times that a real run measured. */
@NullMarked
package dev.dagsh.runtime.timing;

import org.jspecify.annotations.NullMarked;
