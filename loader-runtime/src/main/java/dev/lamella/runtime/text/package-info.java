/** Makes other people's text safe to show, and colours our own. It uses nothing but the JDK. */
package dev.lamella.runtime.text;
