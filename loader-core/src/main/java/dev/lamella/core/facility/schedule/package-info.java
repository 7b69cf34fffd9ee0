/** Each mod's tasks. Uses {@code scope} and {@code keep}. */
package dev.lamella.core.facility.schedule;
