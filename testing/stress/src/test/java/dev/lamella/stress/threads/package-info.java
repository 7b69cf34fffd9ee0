/** Many threads against mods that come and go. */
package dev.lamella.stress.threads;
