/** How mods change state: {@code callback} runs their code, {@code state} moves one mod, {@code operation} moves many, {@code adapter} offers that as the API, and {@code leak} sees that they leave. */
package dev.lamella.core.lifecycle;
