package dev.lamella.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.ManualPage;
import dev.lamella.testkit.TestJar;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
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
        script("a", ManualPage.named("scripts.md").blocks("js").get(4));
        start();
        assertThat(lamella.services().find(IntSupplier.class).orElseThrow().getAsInt())
                .isEqualTo(6);
        assertThat(printed("a")).contains("a READY", "Up for a moment");
    }

    @Test
    void theScriptWithSettingsAndStateAnswersAsShown() {
        ManualPage page = ManualPage.named("scripts.md");
        script("hello", page.blocks("js").get(1));
        start();
        String shown = page.blocks("console").get(0);
        assertThat(shown.lines()
                        .filter(line -> line.startsWith("lamella> "))
                        .map(line -> line + "\n" + ask(line.substring("lamella> ".length())) + "\n")
                        .collect(Collectors.joining()))
                .isEqualTo(shown);
    }

    @Test
    void theScriptThatImportsAnotherWorks() {
        List<String> blocks = ManualPage.named("scripts.md").blocks("js");
        scriptIn("shop", "main.mjs", blocks.get(2), "prices");
        scriptIn("prices", "main.mjs", blocks.get(3));
        start();
        assertThat(ask("price table")).isEqualTo("€1,250.00");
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
