/** The third step: a pure function from manifests to an order and problems. Does no I/O, and uses only {@code text}. */
package dev.lamella.core.loading.plan;
