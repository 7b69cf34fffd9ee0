/** The state that a mod keeps across reloads. It travels as data, which refers to no class of any mod. */
package dev.lamella.core.facility.keep;
