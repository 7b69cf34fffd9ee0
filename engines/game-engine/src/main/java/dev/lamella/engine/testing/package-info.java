/** Runs a game's classes in a unit test, with no runtime, no thread and no clock. */
package dev.lamella.engine.testing;
