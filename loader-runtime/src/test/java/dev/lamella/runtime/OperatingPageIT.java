package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.lamella.testkit.ManualPage;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatingPageIT extends WithProcesses {
    private final ManualPage page = ManualPage.named("operating.md");

    @Test
    void namesEverySubcommandOptionAndConsoleCommand() {
        List<String> commands = run().ready()
                .ok("help")
                .lines()
                .map(line -> line.strip().split(" ", 2)[0])
                .filter(word -> word.matches("[a-z]+"))
                .toList();

        assertThat(commands)
                .contains("list", "log")
                .allSatisfy(command -> assertThat(page.text()).containsPattern("`" + command + "[ `]"));
        assertThat(Subcommand.values())
                .allSatisfy(each -> assertThat(page.text()).contains("`lamella " + each.word()));
        assertThat(Option.values())
                .allSatisfy(each -> assertThat(page.text()).containsPattern("`" + each.flag + "[ `]"));
    }

    @Test
    void itsSettingsGiveItsReplies() {
        home.add(mod("economy"), mod("shop").needs("economy"))
                .write("lamella.json", page.blocks("json").get(0));
        Running running = run().ready();

        assertThat(page.blocks("jsonl").get(0).lines()).isNotEmpty().allSatisfy(reply -> {
            String command = JsonParser.parseString(reply)
                    .getAsJsonObject()
                    .get("command")
                    .getAsString();
            assertThat(running.ask(command).toString()).startsWith(reply.replaceFirst(" \\.\\.\\..*", ""));
        });
    }
}
