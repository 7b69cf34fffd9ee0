/**
 * Installs, removes and rolls back mods while each file operation in turn fails or is the last before a kill, and compares
 * the disk with a model. Uses only the public API.
 */
package dev.lamella.stress.files;
