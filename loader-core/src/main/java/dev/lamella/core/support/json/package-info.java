/** Reads every JSON file that users write, by one set of rules. Uses {@code support.text} and Gson's streaming reader. */
package dev.lamella.core.support.json;
