/** Creates and ends the runtime's own threads. Uses only {@code support.text}. */
package dev.lamella.core.support.thread;
