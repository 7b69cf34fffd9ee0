package dev.lamella.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModulesIT extends ScriptRuntimeFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        main.js  | module.exports = {word: 'on', onEnable() { console.log(this.word); }};
        main.js  | exports.onEnable = async () => { await new Promise(done => setTimeout(done, 5)); console.log('on'); };
        main.cjs | module.exports = new (class { #word = 'on'; onEnable() { console.log(this.#word); } })();
        main.mjs | const word = await Promise.resolve('on'); export function onEnable() { console.log(word); }
        main.mjs | export default {onEnable() { console.log('on'); }};
        """)
    void anExportedCallbackHasRunWhenTheModIsEnabled(String entry, String code) {
        scriptIn("a", entry, code);
        start();
        assertThat(printed("a")).containsExactly("on");
    }

    @Test
    void aCallbackThatRejectsFailsTheMod() {
        script("a", "async function onEnable() {\n await null;\n throw new Error('late'); }");
        start();
        assertThat(problemOf("a").message()).contains("main.js:3", "late");
        assertThat(log).noneMatch(line -> line.contains("nothing caught it"));
    }

    @Test
    void aCommandAwaitsAFutureOfJava() {
        script("b", "");
        script("a", "mod.commands().register('a', 'Reloads', async () => (await mod.mods().reload('b')).ok());");
        start();
        assertThat(ask("a")).isEqualTo("true");
    }

    @Test
    void packagesAreFoundByNodesRules() {
        file("node_modules/old/package.json", "{\"main\": \"lib/start\"}");
        file("node_modules/old/lib/start.js", "exports.name = 'old' + require('inner');");
        file("node_modules/old/node_modules/inner/index.js", "module.exports = 1;");
        file("node_modules/inner/index.js", "module.exports = 2;");
        file("node_modules/@new/kit/package.json", """
            {"type": "module", "imports": {"#word": "./word.js"},
             "exports": {".": {"node": "./absent.js", "import": "./es.js", "require": "./common.cjs"}, "./parts/*": "./src/*.js"}}""");
        file("node_modules/@new/kit/es.js", "export {word as default} from '#word';");
        file("node_modules/@new/kit/word.js", "export const word = 'es';");
        file("node_modules/@new/kit/common.cjs", "module.exports = 'common';");
        file("node_modules/@new/kit/src/b.js", "export const part = 'b';");
        file("data.json", "{\"n\": 3}");
        scriptIn("a", "main.mjs", """
            import {name} from "old";
            import inner from "inner";
            import kit from "@new/kit";
            import data from "./data.json" with {type: "json"};
            const {part} = await import("@new/kit/parts/b");
            console.log(name, inner, kit, require("@new/kit"), data.n, part, require("@new/kit/parts/b").part);
            await import("@new/kit/word.js").catch(e => console.log(e.message));
            """);
        start();
        assertThat(printed("a"))
                .containsExactly(
                        "old1 2 es common 3 b b",
                        "Cannot import \"@new/kit/word.js\" in main.mjs: the package does not export it");
    }

    @Test
    void requireGivesWhatNodeGives() throws IOException {
        List<String> questions = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of("src/test/resources/resolution.txt"))) {
            String[] parts = line.split(" (=|->) ", 2);
            if (line.startsWith("? ")) {
                questions.add(line);
            } else if (line.startsWith(parts[0] + " -> ") && !line.startsWith("#")) {
                Files.createSymbolicLink(home.file("mods/a/" + parts[0]), Path.of(parts[1]));
            } else if (!line.startsWith("#")) {
                file(parts[0], parts.length == 2 ? parts[1] : "module.exports = '" + line + "';");
            }
        }
        script(
                "a",
                "mod.commands().register('a', '', ([id]) => { try { return String(require(id)); } catch { return '-'; } });");
        start();
        assertThat(questions.stream().map(line -> line.split(" ", 0)[1]).map(id -> "? " + id + " : " + ask("a " + id)))
                .containsExactlyElementsOf(questions);
    }

    @Test
    void aScriptImportsTheRunningInstanceOfOneThatItDependsOn() {
        scriptIn("base", "main.mjs", """
            export const counter = {n: 0, add(by) { return this.n += by; }};
            export class Bag { items = [1, 2]; }
            export const later = async work => work(counter.n);
            """ + command("base", "counter.n"));
        scriptIn("a", "main.mjs", """
            import {counter, Bag, later} from "base";
            console.log(counter.add(2), new Bag().items.map(n => n * 2), await later(n => n + 1));
            """, "base");
        script("b", "require('base').counter.add(3);", "base");
        script("stranger", "require('base');");
        start();
        assertThat(printed("a")).containsExactly("2 [2,4] 3");
        assertThat(ask("base")).isEqualTo("5");
        assertThat(problemOf("stranger").message()).contains("nor a script among its dependencies");
        ask("reload base");
        assertThat(ask("base")).isEqualTo("5");
        awaitNoLeaks();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        A.get() === A.get() && new Set([A.get(), A.get()]).size              | 1
        (f => [A.set.add(f).add(f).size, A.set.delete(f)])(() => 1)          | 1,true
        [Object.keys(A.list), A.list.pop(), Array.isArray(A.list), A.list]   | 0,1,2,true,1
        'abac'.replace(A.pattern, '$1')                                      | bc
        [A.map instanceof Map, new (Java.type('java.util.HashMap'))(A.map)]  | true,{k=1}
        new (Java.type('java.util.ArrayList'))(A.list)                       | [1, 2]
        [typeof A.same(2 ** 53 + 2), typeof A.same(1n), A.same(undefined) === undefined] | number,bigint,true
        [delete A.get().a, 'a' in A.get()]                                   | true,false
        (() => { try { A.fail(); } catch (e) { return [e instanceof RangeError, e.code, e.message]; } })() | true,7,x
        await A.reject().catch(e => e.code)                                  | 7
        [new A.Bag() instanceof A.Bag, new (class extends A.Bag { size() { return super.size() + 1; } })().size()] | true,3
        await Array.fromAsync(A.later())                                     | 1,2
        (list => [list.add(A.same), list.contains(A.same)])(new (Java.type('java.util.ArrayList'))()) | true,true
        await import('node:fs').catch(e => e.code)                           | MODULE_NOT_FOUND
        """)
    void anotherScriptsValuesActAsItsOwn(String expression, String expected) {
        scriptIn("a", "main.mjs", """
            const one = {a: 1};
            export const get = () => one, same = x => x, set = new Set(), list = [1, 2], pattern = /a(.)/g, map = new Map([["k", 1]]);
            export const fail = () => { throw Object.assign(new RangeError("x"), {code: 7}); }, reject = async () => fail();
            export class Bag { #size = 2; size() { return this.#size; } }
            export async function* later() { yield 1; yield 2; }
            """);
        scriptIn(
                "b",
                "main.mjs",
                "import * as A from 'a'; mod.commands().register('b', '', async () => String(" + expression + "));",
                "a");
        start();
        assertThat(ask("b")).isEqualTo(expected);
        assertThat(log).noneMatch(line -> line.startsWith("ERROR"));
    }

    @Test
    void aCallbackThatIsNotExportedIsPointedOut() {
        scriptIn("a", "main.mjs", "function onEnable() {}");
        start();
        assertThat(awaitLog("has no callback")).startsWith("WARN mod.a");
    }

    private void file(String path, String text) {
        home.write("mods/a/" + path, text);
    }
}
