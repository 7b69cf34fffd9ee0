/** The engine as a mod: its entry, its settings, its command, and the way from the runtime's threads to the tick's. */
package dev.lamella.engine.mod;
