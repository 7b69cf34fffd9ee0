/** Holds, parses, completes and runs the runtime's and the mods' commands. Uses {@code facility.scope}, {@code types} and {@code config}. */
package dev.lamella.core.facility.command;
