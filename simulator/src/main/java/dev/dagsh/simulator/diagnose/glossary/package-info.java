/** What each step, cell, fault, setting and other word that dagsh prints means. */
@NullMarked
package dev.dagsh.simulator.diagnose.glossary;

import org.jspecify.annotations.NullMarked;
