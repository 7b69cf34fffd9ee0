package dev.lamella.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.ManualPage;
import dev.lamella.testkit.TestJar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the examples of the manual. */
class ManualIT extends ScriptRuntimeFixture {
    @Test
    void theFirstScriptWorks() {
        home.write(
                "mods/hello/manifest.json",
                ManualPage.named("scripts.md").blocks("json").get(0));
        home.write(
                "mods/hello/main.js",
                ManualPage.named("scripts.md").blocks("js").get(0));
        start();
        assertThat(ask("hello Ada Lovelace")).isEqualTo("Hello, Ada Lovelace");
    }

    @Test
    void theScriptWithJavaTypesWorks() {
        script("a", ManualPage.named("scripts.md").blocks("js").get(1));
        start();
        assertThat(lamella.services().find(IntSupplier.class).orElseThrow().getAsInt())
                .isEqualTo(6);
        assertThat(printed("a")).contains("a READY", "Up for a moment");
    }

    @Test
    void whatTheManualSaysOfTheLanguageHolds() {
        Map<Boolean, List<String>> examples = new HashMap<>();
        Matcher row = Pattern.compile("(?m)^\\| (works|syntax error) \\|(.*)")
                .matcher(ManualPage.named("scripts.md").text());
        while (row.find()) {
            Pattern.compile("`([^`]+)`")
                    .matcher(row.group(2))
                    .results()
                    .forEach(code -> examples.computeIfAbsent(row.group(1).equals("works"), key -> new ArrayList<>())
                            .add(code.group(1)));
        }
        start();
        assertThat(examples).hasSize(2);
        examples.forEach((works, codes) -> codes.forEach(code -> {
            script("a", "var a = {b: 1}, list = [1, 2], f = () => {}; console.log('ran');\n" + code);
            log.clear();
            assertThat(lamella.mods().load("a").join().ok()).as(code).isEqualTo(works);
            // Only a syntax error keeps the line before it from running.
            assertThat(printed("a")).as(code).isEqualTo(works ? List.of("ran") : List.of());
            lamella.mods().unload("a").join();
        }));
    }

    @Test
    void theManagerWorks() {
        List<String> java = ManualPage.named("managers.md").blocks("java");
        List<String> manifests = ManualPage.named("managers.md").blocks("json");
        new TestJar()
                .source("module-info", java.get(0))
                .source("com.example.macro.MacroManager", java.get(1).replaceFirst("package .*;", ""))
                .writeTo(home.file("mods/macros/macros.jar"));
        home.write("mods/macros/manifest.json", manifests.get(0));
        home.write("mods/restart-shop/manifest.json", manifests.get(1));
        home.write("mods/restart-shop/lines.txt", "disable shop\n\nenable shop\n");
        script("shop", "function onEnable() { console.log('open'); }");
        start();
        ask("restart-shop");
        assertThat(printed("shop")).containsExactly("open", "open");
        ask("unload shop");
        assertThat(refusal("restart-shop").message()).contains("shop is not loaded");
    }
}
