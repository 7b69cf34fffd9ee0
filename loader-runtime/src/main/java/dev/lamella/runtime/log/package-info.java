/**
 * Where Logback's events and what mods print end up: standard error, and rotating files. Everything becomes text
 * on the calling thread, so nothing here keeps a mod in memory. It uses the core and {@code text}.
 */
package dev.lamella.runtime.log;
