/** Implements the API's {@code ModContext}, {@code Mods} and {@code ModRuntime} over the operations and the facilities. */
package dev.lamella.core.lifecycle.adapter;
