/**
 * The one scope for each load of a mod, through which all is released, and the one mechanism that tracks and holds every
 * call into a mod.
 */
package dev.lamella.core.facility.scope;
