/**
 * The fourth step: takes a snapshot of a mod's files, and defines its layer and its class loader over that. Uses
 * {@code manifest} and {@code jar}.
 */
package dev.lamella.core.loading.layer;
