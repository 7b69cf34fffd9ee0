/**
 * Runs PF4J plugins as mods: {@link dev.lamella.pf4j.Pf4jFormat} recognises them, and {@link dev.lamella.pf4j.Pf4jManager} runs
 * them. A runtime finds both on its host's class path.
 */
@NullMarked
package dev.lamella.pf4j;

import org.jspecify.annotations.NullMarked;
