/** Provides what all the other packages use: {@code text}, {@code json}, {@code thread} and {@code home}. */
package dev.lamella.core.support;
