/** Releases what the JDK holds of an unloaded mod, and reports leaks. Uses {@code loading.layer} and {@code lifecycle.callback}. */
package dev.lamella.core.lifecycle.leak;
