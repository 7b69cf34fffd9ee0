/** The operations on mods, which queue and run one at a time, and the queries, which never wait for an operation. */
package dev.lamella.core.lifecycle.operation;
