/**
 * Jars as private, unchanging bytes that hold no file descriptor, and what can be learned from them without running
 * them. Uses {@code home} and {@code text}.
 */
package dev.lamella.core.loading.content;
