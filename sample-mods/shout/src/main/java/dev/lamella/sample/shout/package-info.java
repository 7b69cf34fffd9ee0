/** A mod that extends its host. */
package dev.lamella.sample.shout;
