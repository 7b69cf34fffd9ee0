/**
 * Runs mods in a Spring Boot application. {@link dev.lamella.spring.LamellaAutoConfiguration} makes the runtime, and
 * {@code SpringManager} gives each mod of the type {@code spring} a child context.
 */
@NullMarked
package dev.lamella.spring;

import org.jspecify.annotations.NullMarked;
