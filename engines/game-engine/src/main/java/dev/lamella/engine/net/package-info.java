/**
 * The start configuration, and remote methods over JSON-RPC. Its threads handle only JSON trees: a game's
 * classes are bound on the tick thread. It uses {@code entity} and below.
 */
package dev.lamella.engine.net;
