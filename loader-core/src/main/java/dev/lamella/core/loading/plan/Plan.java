package dev.lamella.core.loading.plan;

import dev.lamella.api.Problem;
import java.util.List;

/**
 * The planner's result: the mods that can load, in order, and why the rest cannot.
 *
 * @param problems by mod name; those of mods that nobody wants are left out
 */
public record Plan(List<Binding> order, List<Problem> problems, List<String> warnings) {}
