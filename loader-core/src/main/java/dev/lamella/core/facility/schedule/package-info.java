/** Each mod's tasks. Uses {@code scope}. */
package dev.lamella.core.facility.schedule;
