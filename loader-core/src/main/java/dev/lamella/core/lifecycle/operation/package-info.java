/** The operations on mods, which queue and run one at a time, and the read-only queries. All that lies above reaches the mods through this package. */
package dev.lamella.core.lifecycle.operation;
