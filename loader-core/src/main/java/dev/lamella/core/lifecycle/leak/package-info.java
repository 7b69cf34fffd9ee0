/** Undoes what the JDK holds for an unloaded mod, and names what still holds one. Uses {@code layer} and {@code scope}. */
package dev.lamella.core.lifecycle.leak;
