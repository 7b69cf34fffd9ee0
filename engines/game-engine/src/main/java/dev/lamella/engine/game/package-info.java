/**
 * Puts the other packages together into one game, and takes mods into it and out of it. It has no thread of its own, and
 * serves the engine's mod and a simulation alike.
 */
package dev.lamella.engine.game;
