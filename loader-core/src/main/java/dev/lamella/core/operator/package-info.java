/** What an operator does: the console's commands, installing, and watching the files. These reach the mods only through {@code lifecycle.operation}. */
package dev.lamella.core.operator;
