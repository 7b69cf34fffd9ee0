/** The service registry. Uses {@code scope}. */
package dev.lamella.core.facility.service;
