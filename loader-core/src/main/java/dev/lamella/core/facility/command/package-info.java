/** Console lines, and the table of the runtime's and the mods' commands. Uses {@code scope}. */
package dev.lamella.core.facility.command;
