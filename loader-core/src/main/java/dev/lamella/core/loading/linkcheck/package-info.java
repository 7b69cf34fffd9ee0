/**
 * Finds the uses of another mod or of the host that would throw a {@link java.lang.LinkageError}. It reads class files
 * with ASM and loads no class of a mod. A start never comes here. Uses {@code link} and {@code layer}.
 */
package dev.lamella.core.loading.linkcheck;
