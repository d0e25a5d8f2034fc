package dev.dagsh.shell.reference;

import dev.dagsh.simulator.format.files.TextFiles;

/** The written part of a generated file, with a line {@code @NAME@} wherever generated lines go. */
final class Template {
    private Template() {}

    /** Puts each part in the place of the next such line, at that line's indent. */
    static String fill(String name, CharSequence... parts) {
        StringBuilder filled = new StringBuilder();
        int next = 0;
        for (String line : TextFiles.read(Template.class.getResourceAsStream(name), name)
                .lines()
                .toList()) {
            if (line.matches(" *@[A-Z ]+@")) {
                String indent = line.substring(0, line.indexOf('@'));
                parts[next++]
                        .toString()
                        .lines()
                        .forEach(part -> filled.append(part.isEmpty() ? "" : indent)
                                .append(part)
                                .append('\n'));
            } else {
                filled.append(line).append('\n');
            }
        }
        return filled.toString();
    }
}
