package dev.dagsh.shell.session;

import dev.dagsh.shell.render.Result;

/**
 * A command. Each call gets a new instance, with its options and operands filled in. If it throws, the workspace is
 * put back as it was.
 */
public interface Action {
    Result run(Call call);
}
