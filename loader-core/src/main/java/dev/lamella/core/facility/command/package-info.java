/** Splits console lines, and holds and runs the runtime's and the mods' commands. Uses {@code facility.scope}. */
package dev.lamella.core.facility.command;
