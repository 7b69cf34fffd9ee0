package dev.lamella.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.testkit.TestFiles;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobalsIT extends ScriptRuntimeFixture {
    @Test
    void theConsoleWritesToTheModsLogger() {
        script(
                "a",
                "console.log('{} ' + 1, 'a' + mod.name(), {b: [2]}, mod.state()); console.warn('%d!', 3); console.error(new Error('x'));");
        start();
        assertThat(log)
                .contains(
                        "INFO mod.a {} 1 aa {\"b\":[2]} DISABLED",
                        "WARN mod.a 3!",
                        "ERROR mod.a Error: x\n    at main.js:1:104");
    }

    @Test
    void timeoutsRunInOrderAfterPromiseJobsAndCanBeCleared() {
        script("a", """
                function onEnable() {
                    for (let i = 0; i < 50; i++) setTimeout(word => console.log(word + i), 0, "t");
                    clearTimeout(setTimeout(() => console.log("cleared"), 0));
                    let left = 3;
                    const id = setInterval(() => {
                        if (--left <= 0) { clearInterval(id); setTimeout(() => console.log("left", left), 30); }
                    }, 1);
                    Promise.resolve().then(() => console.log("job"));
                    eval("require('./main')");
                    console.log("end");
                }
                """);
        start();
        await().until(() -> printed("a").containsAll(List.of("left 0", "t49")));
        assertThat(printed("a"))
                .startsWith("end", "job")
                .hasSize(53)
                .containsSubsequence(
                        IntStream.range(0, 50).mapToObj(i -> "t" + i).toArray(String[]::new));
    }

    @Test
    void timersEndWithTheEnableThatMadeThemAndThoseOfTheTopLevelComeBack() {
        script("a", """
                setInterval(() => console.log("lasting"), 2);
                let enables = 0;
                function onEnable() {
                    if (enables++ === 0) {
                        setInterval(() => console.log("interval"), 2);
                        (function again() { console.log("chain"); setTimeout(again, 2); })();
                    } else {
                        setTimeout(() => console.log("later"), 50);
                    }
                }
                """);
        start();
        await().until(() -> printed("a").containsAll(List.of("lasting", "interval", "chain")));
        ask("disable a");
        assertThat(log).noneMatch(line -> line.startsWith("ERROR"));
        log.clear();
        ask("enable a");
        await().until(() -> printed("a").containsAll(List.of("lasting", "later")));
        assertThat(printed("a")).containsOnly("lasting", "later");
    }

    @Test
    void promisesSettleAcrossThreadsAndOnlyALostRejectionIsLogged() {
        script("a", """
                const later = value => new Promise(resolve => setTimeout(resolve, 1, value));
                const loaded = new Promise(resolve => mod.mods().enable("a").thenRun(resolve));
                Promise.all([later(1), later(2), loaded]).then(values => console.log(values[0] + values[1]));
                const caught = Promise.reject(new Error("caught"));
                mod.events().publish("meanwhile");
                caught.catch(() => {});
                later().then(() => { throw new Error("lost"); });
                """);
        start();
        await().until(() -> printed("a").contains("3"));
        assertThat(awaitLog("nothing caught it")).startsWith("ERROR mod.a").contains("Error: lost", "main.js:7");
    }

    @Test
    void requireLoadsEachFileOnceAsItWasWhenTheModLoaded() {
        script(
                "a",
                "\uFEFF#!/usr/bin/env node\r\n"
                        + command(
                                "a",
                                "[require('./x').y.back(), require('./x') === require('./x/index.js'), typeof hidden]"));
        home.write(
                "mods/a/x/index.js",
                "var hidden; exports.url = require('../data.json').url; exports.y = require('./y'); // end");
        home.write("mods/a/x/y.js", "const x = require('.'); module.exports = {back: () => x.url};");
        home.write("mods/a/data.json", "\uFEFF{ // where\r\n \"url\": \"a://b/*\\\"*/\" /* it is */ }");
        start();
        TestFiles.delete(home.file("mods/a"));
        assertThat(ask("a")).isEqualTo("a://b/*\"*/,true,undefined");
    }

    @ParameterizedTest
    @CsvSource({
        "../b/main.js, outside the mod's folder",
        "fs, Node's own modules are absent",
        "words, starts with ./",
        "./absent, no such file",
        "./bad.json, bad.json is not JSON"
    })
    void requireSaysWhyItCannot(String id, String reason) {
        script("a", "require('" + id + "');");
        script("b", "");
        home.write("mods/a/bad.json", "{,}");
        start();
        assertThat(problemOf("a").message()).contains("main.js:1", reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        new URL('../b?q=1 2#x', 'HTTPS://Ex.org:443/a/c').href                            | https://ex.org/b?q=1%202#x
        new URL('a://b?c=d').searchParams instanceof URLSearchParams                      | true
        [new URLSearchParams({a: 'é'}), URL.canParse('no'), typeof URL]                   | a=%C3%A9,false,function
        atob(btoa('é'))                                                                   | é
        (copy => [copy.m instanceof Map, copy.m.get(1), copy.d.getTime()])(structuredClone({m: new Map([[1, 2]]), d: new Date(3)})) | true,2,3
        new TextDecoder().decode(new TextEncoder().encode('€'))                           | €
        { const [a, b] = new Set([1, 2]); return a + b; }                                 | 3
        { let end; for (const n of (function* () { try { yield 1; } finally { end = 2; } })()) break; return end; } | 2
        new Intl.DateTimeFormat('de', {dateStyle: 'long', timeZone: 'UTC'}).format(0)     | 1. Januar 1970
        """)
    void theLanguageAndTheWebsGlobalsAreThere(String expression, String expected) {
        assertThat(evaluate(expression)).isEqualTo(expected);
    }

    @Test
    void theLoggerShowsAScriptsErrorsAndObjects() {
        script(
                "a",
                "mod.logger().error('failed', new Error('outer', {cause: new Error('inner')})); mod.logger().info('{}', {e: new Error('x')});");
        start();
        assertThat(awaitLog("ERROR mod.a failed")).contains("Error: outer", "main.js:1", "Caused by: Error: inner");
        assertThat(printed("a")).containsExactly("{\"e\":\"Error: x\"}");
    }
}
