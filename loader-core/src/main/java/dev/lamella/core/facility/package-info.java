/**
 * What a mod gets: commands, events, services, tasks, settings, translations, types and kept state, all released through
 * its {@code scope}. {@code jvm} notes what its code does to the JVM.
 */
package dev.lamella.core.facility;
