/** Generates the mods: the same classes for every contender, but for the few lines that it calls them through. */
package dev.lamella.benchmark.generate;
