/** Finds the classes of a mod's entry jar, for frameworks. Uses {@code loading.layer}. */
package dev.lamella.core.facility.types;
