/**
 * Takes mods through the steps from discovery to their layers, without running any of their code. Start-up,
 * {@code check}, {@code load}, {@code reload} and {@code install} all go this way.
 */
package dev.lamella.core.loading.link;
