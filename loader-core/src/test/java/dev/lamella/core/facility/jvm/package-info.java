/** What a mod does to the JVM, and its undoing. */
package dev.lamella.core.facility.jvm;
