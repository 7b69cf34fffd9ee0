/** {@code lamella new}: fills in the templates beside this package. It uses the core, to find its jars. */
package dev.lamella.runtime.project;
