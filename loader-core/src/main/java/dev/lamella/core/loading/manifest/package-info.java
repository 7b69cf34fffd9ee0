/** The second step: reads what discovery found into manifests. Uses {@code discovery} and {@code json}. */
package dev.lamella.core.loading.manifest;
