package dev.lamella.core.loading.plan;

import dev.lamella.api.Platform;
import dev.lamella.api.Version;
import java.util.Map;
import java.util.Set;

/**
 * The platform, versions and mod types that a runtime has before any mod loads.
 *
 * @param builtIns the versions of {@code lamella}, {@code java} and the host, which relations may name
 * @param types the mod types whose managers come with the runtime or its host
 */
public record Environment(Platform platform, Map<String, Version> builtIns, Set<String> types) {}
