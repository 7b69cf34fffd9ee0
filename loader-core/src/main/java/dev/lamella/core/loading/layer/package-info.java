/** Takes a snapshot of a mod's files, and defines its layer and its class loader. Uses {@code loading.manifest}. */
package dev.lamella.core.loading.layer;
