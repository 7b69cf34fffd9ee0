/**
 * The live subsystems and singletons, both called parts here, in their order. Every other package finds the methods to
 * call in the {@link dev.lamella.engine.part.Roster}, so a part that leaves it is gone everywhere. It uses {@code call}
 * and {@code declare}.
 */
package dev.lamella.engine.part;
