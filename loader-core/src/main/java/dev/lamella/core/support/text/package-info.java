/** Formats messages, and defines the exceptions that carry them. Uses nothing else of the loader. */
package dev.lamella.core.support.text;
