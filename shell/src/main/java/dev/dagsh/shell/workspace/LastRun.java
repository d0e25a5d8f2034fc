package dev.dagsh.shell.workspace;

import dev.dagsh.simulator.engine.RunResult;
import dev.dagsh.simulator.engine.Scene;

/**
 * The run that commands such as {@code dump} look into. It keeps the scene and settings that it ran with, whatever
 * has changed since, so running it again takes the same steps.
 *
 * @param again the command that shows it again
 */
public record LastRun(Scene scene, RunResult result, String again) {}
