/** Installs, rolls back and removes mods on disk, all or nothing even if the process is killed. Uses {@code lifecycle.operation}. */
package dev.lamella.core.operator.install;
