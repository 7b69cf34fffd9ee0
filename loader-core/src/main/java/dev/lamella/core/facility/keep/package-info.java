/** The state that a mod keeps across reloads. The state is passed on as data, which refers to no class of any mod. */
package dev.lamella.core.facility.keep;
