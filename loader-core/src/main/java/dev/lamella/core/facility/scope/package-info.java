/**
 * The scope of each load of a mod, through which everything that the load has is released, and the single mechanism
 * that tracks and holds every call into a mod.
 */
package dev.lamella.core.facility.scope;
