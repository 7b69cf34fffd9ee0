/** Computes the load order and the problems from manifests. Does no I/O, and uses only {@code support.text}. */
package dev.lamella.core.loading.plan;
