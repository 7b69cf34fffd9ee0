/** Finds the mods in the mods folders (the roots), each through its format. Uses {@code loading.content} and {@code loading.manifest}. */
package dev.lamella.core.loading.discovery;
