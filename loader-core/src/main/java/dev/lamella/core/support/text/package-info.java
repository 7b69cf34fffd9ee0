/** The wording that all messages share. Uses nothing else of the loader. */
package dev.lamella.core.support.text;
