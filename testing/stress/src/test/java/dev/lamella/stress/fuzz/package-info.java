/** Bad input to each parser, of which only the documented errors may come. */
package dev.lamella.stress.fuzz;
