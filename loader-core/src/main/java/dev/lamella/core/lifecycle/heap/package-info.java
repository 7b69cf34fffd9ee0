/**
 * Finds in a heap dump what holds unloaded mods. It runs in a process of its own, from a copy of these classes alone, so it
 * uses only the JDK.
 */
package dev.lamella.core.lifecycle.heap;
