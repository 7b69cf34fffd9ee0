package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.Commands;
import dev.lamella.api.Events;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.Mods;
import dev.lamella.api.Services;
import dev.lamella.core.facility.scope.Scope;

/** Makes the parts of the API that a mod and the host both have. What is registered through them belongs to the scope. */
public interface ScopeApi {
    Mods mods(Scope scope);

    Commands commands(Scope scope);

    Services services(Scope scope);

    Events events(Scope scope);

    ModRuntime runtime(Scope scope);
}
