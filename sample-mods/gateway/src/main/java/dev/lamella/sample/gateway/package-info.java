/** An HTTP port on loopback that serves the handlers of other mods. */
package dev.lamella.sample.gateway;
