/** Time and the tick thread. It knows nothing of mods, and uses no other package of the engine. */
package dev.lamella.engine.loop;
