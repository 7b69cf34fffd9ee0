/**
 * The contract between a mod and the runtime. A mod implements {@link dev.lamella.api.ModEntry} and gets all else from
 * its {@link dev.lamella.api.ModContext}. Every method may be called from any thread, and none takes or returns
 * {@code null} unless it says so. Uses only SLF4J.
 */
package dev.lamella.api;
