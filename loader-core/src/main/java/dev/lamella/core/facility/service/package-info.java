/** The service registry, and the handles that it gives out. */
package dev.lamella.core.facility.service;
