/** Each mod's translations. Uses {@code json} and {@code layer}. */
package dev.lamella.core.facility.lang;
