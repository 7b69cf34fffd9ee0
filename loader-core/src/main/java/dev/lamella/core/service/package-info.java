/** The service registry. Uses {@code scope}. */
package dev.lamella.core.service;
