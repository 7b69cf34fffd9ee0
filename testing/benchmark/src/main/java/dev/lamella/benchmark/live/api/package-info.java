/** What the host shares with the mod. It uses nothing. */
package dev.lamella.benchmark.live.api;
