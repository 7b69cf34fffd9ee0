/** The first step: finds the mods in the root, and the bytes of their manifests. Uses {@code jar} and {@code home}. */
package dev.lamella.core.loading.discovery;
