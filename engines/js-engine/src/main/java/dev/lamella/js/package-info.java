/**
 * JavaScript mods on Rhino's interpreter. All of a script's code runs through {@link dev.lamella.js.Realm#run}.
 *
 * <p>Scripts reach Java through a bridge of this package's, not through Rhino's own. That one caches each class that
 * it meets, which would keep unloaded mods in memory, and calls functions back without the engine's lock or deadline.
 */
package dev.lamella.js;
