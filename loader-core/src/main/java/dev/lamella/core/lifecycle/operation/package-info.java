/** The operations on mods, which queue and run one at a time, and the queries, which wait for none. */
package dev.lamella.core.lifecycle.operation;
