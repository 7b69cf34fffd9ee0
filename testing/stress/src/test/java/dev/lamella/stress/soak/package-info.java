/** Many reloads under load, after which the process must be no larger. */
package dev.lamella.stress.soak;
