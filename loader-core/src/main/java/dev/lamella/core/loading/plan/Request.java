package dev.lamella.core.loading.plan;

import dev.lamella.api.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The planner's input: the mods on disk, the running ones, and which are to load.
 *
 * @param found the mods that could load
 * @param running the mods that are loaded and stay so
 * @param failed the mods known not to load, which need not be among the found ones
 * @param switchedOff the mods that the operator has switched off
 * @param wanted the mods to load; {@code null} at start-up, for all that are not passive
 * @param restarting for each mod that a reload restarts, the mods that it must stay bound to
 */
public record Request(
        Environment environment,
        List<PlanInput> found,
        Map<String, PlanInput> running,
        Map<String, Problem> failed,
        Set<String> switchedOff,
        @Nullable Set<String> wanted,
        Map<String, Set<String>> restarting) {}
