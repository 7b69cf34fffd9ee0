/** Runs mod code for an operation, under the time-out, on a thread that can be abandoned. Uses {@code facility.scope}. */
package dev.lamella.core.lifecycle.callback;
