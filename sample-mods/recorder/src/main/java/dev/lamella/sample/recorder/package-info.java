/** A preload mod: it is enabled before any ordinary mod loads, and stays until shutdown. */
package dev.lamella.sample.recorder;
