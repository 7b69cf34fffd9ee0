/** What a mod gets: commands, events, services, tasks, settings, translations and types, all released through its {@code scope}. */
package dev.lamella.core.facility;
