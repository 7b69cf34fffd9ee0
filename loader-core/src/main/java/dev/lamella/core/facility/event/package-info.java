/** The event bus. Uses {@code scope}. */
package dev.lamella.core.facility.event;
