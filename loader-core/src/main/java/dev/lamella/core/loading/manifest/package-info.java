/** Parses and validates manifests. Uses {@code loading.discovery} and {@code support.json}. */
package dev.lamella.core.loading.manifest;
