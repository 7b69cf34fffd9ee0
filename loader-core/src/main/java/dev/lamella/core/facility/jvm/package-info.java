/**
 * Makes what a mod's code does to the JVM belong to that mod. {@link dev.lamella.core.facility.jvm.Redirects} is the table
 * of the calls that are redirected as a class is defined, and names the class that takes each call and undoes it.
 */
package dev.lamella.core.facility.jvm;
