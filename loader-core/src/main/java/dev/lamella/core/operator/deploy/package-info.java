/** Fetches mods from repositories, and reads, writes and applies lock files. */
package dev.lamella.core.operator.deploy;
