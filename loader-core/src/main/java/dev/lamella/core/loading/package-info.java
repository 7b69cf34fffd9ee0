/**
 * Takes a mod from the disk to its layer: {@code content}, {@code manifest}, {@code discovery}, {@code plan}, {@code layer}
 * and {@code manager}, all driven by {@code link}. {@code linkcheck} finds the calls between mods that would fail. A
 * <i>root</i> is one of the mods folders.
 */
package dev.lamella.core.loading;
