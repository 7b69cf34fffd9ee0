/** Each mod's settings, as a record read from {@code config.json}. Uses {@code json}, {@code layer} and {@code scope}. */
package dev.lamella.core.facility.config;
