/** Finds the mods in the mods folder (the root), and the bytes of their manifests. Uses {@code loading.content}. */
package dev.lamella.core.loading.discovery;
