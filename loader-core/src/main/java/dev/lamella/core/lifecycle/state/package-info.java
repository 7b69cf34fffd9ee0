/** The states of mods, the transitions between them, and transactions over those. Only the operation in progress changes any of it. */
package dev.lamella.core.lifecycle.state;
