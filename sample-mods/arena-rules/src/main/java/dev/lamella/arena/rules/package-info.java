/** The arena's rules on the server, and its controls on a client. */
package dev.lamella.arena.rules;
