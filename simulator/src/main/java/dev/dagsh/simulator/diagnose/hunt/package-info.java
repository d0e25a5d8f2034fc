/** From a scene and a symptom to the known defects that give it, and the settings that each needs. */
@NullMarked
package dev.dagsh.simulator.diagnose.hunt;

import org.jspecify.annotations.NullMarked;
