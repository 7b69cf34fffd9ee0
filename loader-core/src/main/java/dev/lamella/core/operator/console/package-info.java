/** Implements the runtime's own console commands. Uses {@code lifecycle.operation} and {@code operator.install}. */
package dev.lamella.core.operator.console;
