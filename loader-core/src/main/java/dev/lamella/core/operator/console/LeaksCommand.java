package dev.lamella.core.operator.console;

import dev.lamella.api.LeakTrace;
import dev.lamella.api.Mods;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Implements the {@code leaks} command. */
final class LeaksCommand {
    private LeaksCommand() {}

    static Reply reply(Mods mods, boolean trace) throws Rejection {
        List<Map<String, Object>> leaks;
        try {
            leaks = trace
                    ? mods.traceLeaks().stream().map(LeaksCommand::data).toList()
                    : mods.leaks().stream()
                            .map(leak -> data(leak.mod(), leak.message()))
                            .toList();
        } catch (IOException e) {
            throw new Rejection(
                    "", Code.REFUSED, Text.printable("The heap cannot be traced: " + ErrorText.reason(e) + "."));
        }
        String output =
                leaks.stream().map(leak -> String.valueOf(leak.get("message"))).collect(Collectors.joining("\n"));
        return new Reply(
                List.of(), leaks.isEmpty() ? "No unloaded code is left in memory." : output, Map.of("leaks", leaks));
    }

    private static Map<String, Object> data(LeakTrace leak) {
        Map<String, Object> data = data(leak.mod(), leak.message());
        data.putAll(Map.of(
                "copies", leak.copies(), "strength", Text.fold(leak.strength().name()), "chain", leak.chain()));
        return data;
    }

    private static Map<String, Object> data(String mod, String message) {
        return new TreeMap<>(Map.of("mod", mod, "message", message));
    }
}
