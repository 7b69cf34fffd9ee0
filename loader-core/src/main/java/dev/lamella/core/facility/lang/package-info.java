/** Provides each mod's translations. Uses {@code support.json} and {@code loading.layer}. */
package dev.lamella.core.facility.lang;
