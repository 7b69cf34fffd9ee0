/**
 * How mods change state: {@code callback} runs their code, {@code state} moves one mod and undoes that, {@code operation}
 * moves many, and {@code adapter} offers that as the API. {@code unload} sees that a mod leaves, {@code heap} finds what
 * holds one that does not, and {@code usage} measures those that run.
 */
package dev.lamella.core.lifecycle;
