/** Follows the files of the root, through the same operations that an operator would use. Uses {@code lifecycle}. */
package dev.lamella.core.operator.watch;
