/** Tests of what a user does across the packages of the core. They use its public API alone. */
package dev.lamella.core.story;
