/** An application that takes mods. */
package dev.lamella.sample.host;
