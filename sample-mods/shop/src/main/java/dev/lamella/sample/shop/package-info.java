/** A mod that needs another, with settings, translations and a repeating task. */
package dev.lamella.sample.shop;
