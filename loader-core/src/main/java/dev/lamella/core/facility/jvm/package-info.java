/**
 * Attributes to each mod the changes that its code makes to the JVM. {@link dev.lamella.core.facility.jvm.Redirects} is
 * the table of the calls that are redirected as a class is defined, and names the class that takes each call and undoes
 * it.
 */
package dev.lamella.core.facility.jvm;
