/** Manages a home's own files: settings, lock, worlds and private copies. Uses {@code support.json} and {@code support.text}. */
package dev.lamella.core.support.home;
