/** A mod with an optional dependency, and with data for each world. */
package dev.lamella.sample.welcome;
