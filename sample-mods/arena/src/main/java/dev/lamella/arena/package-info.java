/** The arena's components, and the drawing of its field. */
package dev.lamella.arena;
