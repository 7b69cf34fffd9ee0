/**
 * Runs each script in a GraalJS context of its own. Every call between Java and a script goes through this package's proxies, not
 * through Graal's host access. That would enter a context without the script's lock, so that a second thread fails instead of
 * waiting, and it would remember the class of each object that a script has used, and so keep other mods in memory.
 */
package dev.lamella.js;
