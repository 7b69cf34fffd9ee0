/** The runtime's own threads. Uses only {@code text}. */
package dev.lamella.core.support.thread;
