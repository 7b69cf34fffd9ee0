/** Parses and validates manifests. Uses {@code support.json}. */
package dev.lamella.core.loading.manifest;
