/** Calls of a mod's service while the mod is reloaded. Each host runs in a JVM of its own, with only its framework's jars. */
package dev.lamella.benchmark.live;
