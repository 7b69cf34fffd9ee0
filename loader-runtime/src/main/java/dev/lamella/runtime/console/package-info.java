/**
 * The ways to give a runtime commands: a pipe, a terminal and a socket, with replies for people or as JSON. The core
 * parses and runs the commands. It uses {@code log} and {@code text}.
 */
package dev.lamella.runtime.console;
