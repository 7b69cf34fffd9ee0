package dev.lamella.core.operator.console;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.Probation;
import dev.lamella.core.lifecycle.operation.Probations;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.Table;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implements the {@code list} command: a table of all mods and their states. */
final class ListCommand {
    private ListCommand() {}

    static Reply reply(Home home, ModQueries mods, Probations probations, DiskVersions disk) {
        List<ModStatus> statuses = mods.statuses();

        var table = new Table().row("NAME", "VERSION", "TYPE", "STATE", "NOTE");
        List<Map<String, @Nullable Object>> data = new ArrayList<>();
        for (ModStatus mod : statuses) {
            Optional<String> version = mod.manifest().flatMap(Manifest::version).map(Version::toString);
            Optional<String> type = mod.manifest().map(Manifest::type);
            String onDisk = disk.instead(mod.name());
            Optional<Probation> probation = probations.of(mod.name());
            String note = Stream.of(
                            note(mod, mods),
                            probation.map(ProbationText::note).orElse(""),
                            onDisk == null ? "" : "the disk has " + onDisk)
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", "));
            table.row(
                    mod.name(),
                    version.orElse("-"),
                    type.orElse("-"),
                    mod.state().id(),
                    note);
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            row.put("name", mod.name());
            row.put("version", version.orElse(null));
            row.put("type", type.orElse(null));
            row.put("state", mod.state().id());
            row.put("problem", mod.problem().map(ListCommand::data).orElse(null));
            if (onDisk != null) {
                row.put("onDisk", onDisk);
            }
            probation.ifPresent(found -> row.put("probation", ProbationText.id(found)));
            data.add(row);
        }
        String output = statuses.isEmpty()
                ? "There are no mods in "
                        + Text.list(home.roots().stream().map(home::label).toList()) + "."
                : table.text();
        return new Reply(List.of(), output, Map.of("mods", data));
    }

    private static String note(ModStatus mod, ModQueries mods) {
        if (mod.problem().isPresent()) {
            return mod.problem().get().code().toString();
        }
        if (mods.isSwitchedOff(mod.name())) {
            return "kept off";
        }
        return mod.manifest().filter(Manifest::passive).isPresent() ? "passive" : "";
    }

    private static Map<String, String> data(Problem problem) {
        Map<String, String> data = new LinkedHashMap<>();
        data.put("mod", problem.mod());
        data.put("code", problem.code().toString());
        data.put("message", problem.message());
        return data;
    }
}
