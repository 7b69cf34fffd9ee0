/** What the mods that depend on the economy can use: a service and an event. */
package dev.lamella.sample.economy.api;
