/**
 * What an operator does: installing, running a mod's project, watching the files, and the console's commands. These
 * change the state of mods only through {@code lifecycle.operation}.
 */
package dev.lamella.core.operator;
