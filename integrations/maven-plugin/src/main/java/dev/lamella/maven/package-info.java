/** The goals of the Maven plugin: {@code describe}, {@code package} and {@code run}. */
@NullMarked
package dev.lamella.maven;

import org.jspecify.annotations.NullMarked;
