package dev.lamella.core.operator.console;

import dev.lamella.api.ModHealth;
import dev.lamella.api.ModState;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.core.support.text.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Implements the {@code health} command. */
final class HealthCommand {
    private HealthCommand() {}

    static Reply reply(List<ModHealth> mods) {
        var table = new Table().row("MOD", "HEALTH", "REQUIRED", "WHY");
        List<Map<String, @Nullable Object>> data = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (ModHealth mod : mods) {
            boolean enabled = mod.state() == ModState.ENABLED;
            String health = !enabled ? mod.state().id() : mod.problem().isEmpty() ? "healthy" : "unhealthy";
            String why = mod.problem().map(Problem::message).orElse(null);
            boolean matters = enabled || mod.required() || mod.state() == ModState.FAILED;
            table.row(mod.mod(), health, mod.required() ? "yes" : "", why != null && matters ? why : "");
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            row.put("mod", mod.mod());
            row.put("health", health);
            row.put("required", mod.required());
            row.put("why", why);
            data.add(row);
            mod.problem().filter(problem -> mod.required()).ifPresent(problems::add);
        }
        return new Reply(problems, mods.isEmpty() ? "There are no mods." : table.text(), Map.of("health", data));
    }
}
