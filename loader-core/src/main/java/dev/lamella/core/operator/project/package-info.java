/** Makes a mod's folder of what a project's build or an IDE has compiled. Uses {@code loading}. */
package dev.lamella.core.operator.project;
