/** Adds, updates, rolls back and removes mods on disk, all or nothing even if the process is killed. Uses {@code lifecycle}. */
package dev.lamella.core.operator.install;
