/**
 * The one way that the engine calls a game's code: under its owner, with its class loader, timed, with failures logged,
 * and never once it has stopped. It uses {@code loop}.
 */
package dev.lamella.engine.call;
