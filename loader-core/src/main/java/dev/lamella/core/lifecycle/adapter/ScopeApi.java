package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.Commands;
import dev.lamella.api.Events;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.Mods;
import dev.lamella.api.Services;

/** The parts of the API that a mod and the host both have. What is registered through them belongs to one scope. */
public record ScopeApi(Mods mods, Commands commands, Services services, Events events, ModRuntime runtime) {}
