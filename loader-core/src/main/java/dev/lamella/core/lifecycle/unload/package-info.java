/** Undoes what an unloaded mod has done to the JVM, and reports leaks. Uses {@code facility.jvm} and {@code lifecycle.callback}. */
package dev.lamella.core.lifecycle.unload;
