/** Measures what each mod costs, and reports calls that are slow. */
package dev.lamella.core.lifecycle.usage;
