/** Launches each contender on the same mods, in turn and in fresh JVMs, and reports. It needs Linux. */
package dev.lamella.benchmark;
