/** The folders and files of a home, other than the mods themselves. Uses {@code json} and {@code text}. */
package dev.lamella.core.support.home;
