/** The class-data archives from which {@code bin/lamella run} starts the JVM. */
package dev.lamella.runtime.archive;
