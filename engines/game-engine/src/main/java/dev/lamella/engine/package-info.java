/**
 * What a game compiles against. A mod that depends on {@code game-engine} marks classes as {@link
 * dev.lamella.engine.Subsystem}, {@link dev.lamella.engine.Singleton} or {@link dev.lamella.engine.Component}; the
 * engine makes them, calls their annotated methods on the tick thread, and lets go of them with the mod.
 */
package dev.lamella.engine;
