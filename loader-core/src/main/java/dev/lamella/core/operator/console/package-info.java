/** The runtime's own console commands, and what they show. Uses {@code lifecycle} and {@code install}. */
package dev.lamella.core.operator.console;
