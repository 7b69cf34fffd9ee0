/** How the economy works. Other mods cannot see this package. */
package dev.lamella.sample.economy;
