package dev.lamella.core.operator.console;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.Probation;
import dev.lamella.core.loading.link.StartPreview;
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

    /** One mod. Its {@code extras} are what only the JSON has. */
    private record Row(ModStatus mod, String state, String note, Map<String, String> extras) {}

    static Reply reply(Home home, ModQueries mods, Operations operations, DiskVersions disk) {
        List<Row> rows = new ArrayList<>();
        for (ModStatus mod : mods.statuses()) {
            String onDisk = disk.instead(mod.name());
            Optional<Probation> probation = operations.probationOf(mod.name());
            String note = Stream.of(
                            note(mod, mods.isSwitchedOff(mod.name())),
                            probation.map(ProbationText::note).orElse(""),
                            onDisk == null ? "" : "the disk has " + onDisk)
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", "));
            Map<String, String> extras = new LinkedHashMap<>();
            if (onDisk != null) {
                extras.put("onDisk", onDisk);
            }
            probation.ifPresent(found -> extras.put("probation", ProbationText.id(found)));
            rows.add(new Row(mod, mod.state().id(), note, extras));
        }
        return reply(home, rows);
    }

    /** A mod that a start would load is {@code installed}. */
    static Reply ofStoppedHome(Home home, StartPreview preview) {
        return reply(
                home,
                preview.statuses().stream()
                        .map(mod -> new Row(
                                mod,
                                mod.state() == ModState.ENABLED
                                        ? "installed"
                                        : mod.state().id(),
                                note(mod, false),
                                Map.of()))
                        .toList());
    }

    private static Reply reply(Home home, List<Row> rows) {
        var table = new Table().row("NAME", "VERSION", "TYPE", "STATE", "NOTE");
        List<Map<String, @Nullable Object>> data = new ArrayList<>();
        for (Row row : rows) {
            ModStatus mod = row.mod();
            Optional<String> version = mod.manifest().flatMap(Manifest::version).map(Version::toString);
            Optional<String> type = mod.manifest().map(Manifest::type);
            table.row(mod.name(), version.orElse("-"), type.orElse("-"), row.state(), row.note());
            Map<String, @Nullable Object> json = new LinkedHashMap<>();
            json.put("name", mod.name());
            json.put("version", version.orElse(null));
            json.put("type", type.orElse(null));
            json.put("state", row.state());
            json.put("problem", mod.problem().map(ListCommand::data).orElse(null));
            json.putAll(row.extras());
            data.add(json);
        }
        String output = rows.isEmpty()
                ? "There are no mods in "
                        + Text.list(home.roots().stream().map(home::label).toList()) + "."
                : table.text();
        return new Reply(List.of(), output, Map.of("mods", data));
    }

    private static String note(ModStatus mod, boolean switchedOff) {
        if (mod.problem().isPresent()) {
            return mod.problem().get().code().toString();
        }
        if (switchedOff) {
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
