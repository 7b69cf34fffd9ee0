/**
 * The last step: states, protection and transactions. One thread runs the operations, one at a time, and hands each
 * piece of mod code to a second, which it can abandon. Uses {@code link} and the packages of what a mod gets.
 */
package dev.lamella.core.lifecycle;
