/**
 * The one per-mod scope through which everything is released, the gate that every call into a mod passes, and the
 * runtime's threads. Uses only {@code text}.
 */
package dev.lamella.core.facility.scope;
