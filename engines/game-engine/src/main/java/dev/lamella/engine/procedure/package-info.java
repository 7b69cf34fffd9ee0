/** Entering and leaving procedures, and the engine's own way through the built-in ones. It uses {@code part} and below. */
package dev.lamella.engine.procedure;
