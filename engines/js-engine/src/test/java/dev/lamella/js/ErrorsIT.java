package dev.lamella.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsIT extends ScriptRuntimeFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            missing()                                              | missing is not defined
            throw new Error('no luck')                             | Error: no luck
            throw 'no luck'                                        | no luck
            Java.type('java.lang.Integer').parseInt('x')           | NumberFormatException
            throw new (Java.type('java.io.IOException'))('full')   | IOException: full
            Java.type('no.Such')                                   | cannot see a class no.Such
            mod.mods().all().forEach(each => each.nothing())       | nothing
            (function again() { again(); })()                      | Maximum call stack
            """)
    void anErrorGivesTheScriptsPlaceAndNoFrameOfTheInterpreter(String code, String message) {
        script("a", "function onEnable() {\n  require('./parts/b').fail();\n}");
        home.write("mods/a/parts/b.js", "\r\nexports.fail = function fail() {\r\n" + code + "\r\n};");
        start();
        assertThat(problemOf("a").message()).contains("parts/b.js:3", message);
        assertThat(awaitLog("(parts/b.js:3)"))
                .doesNotContain("com.oracle", "org.graalvm", "at dev.lamella.js.", "reflect");
    }

    @Test
    void anErrorInAListenerOrATimerIsLoggedWithItsPlace() {
        script("a", "mod.events().on(Java.type('java.lang.String'), () => first());\nsetTimeout(() => second());");
        start();
        lamella.events().publish("event");
        assertThat(awaitLog("first is not")).contains("mod.a", "main.js:1").doesNotContain("com.oracle");
        assertThat(awaitLog("second is not")).contains("mod.a", "main.js:2").doesNotContain("com.oracle");
    }

    @Test
    void aScriptCatchesWhatJavaThrowsAndWhatItThrewThroughJava() {
        assertThat(evaluate("""
                {
                    const caught = [], mine = {};
                    try { Java.type("java.lang.Integer").parseInt("x"); } catch (e) { caught.push(e.javaException.getClass().simpleName); }
                    try { mod.mods().all().forEach(() => { throw mine; }); } catch (e) { caught.push(e === mine); }
                    return caught;
                }""")).isEqualTo("NumberFormatException,true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1].forEach(again)",
                "mod.mods().all().forEach(again)",
                "{ mod.commands().execute('a'); throw 'unwinding'; }"
            })
    void recursionThroughNativeCodeFailsAndLeavesTheEngineWorking(String body) {
        script("a", "const again = () => " + body + ";" + command("a", "again()") + command("b", "'fine'"));
        start();
        refusal("a");
        assertThat(awaitLog("the command a failed"))
                .containsAnyOf("Maximum call stack", "StackOverflowError", "levels deep");
        assertThat(CompletableFuture.supplyAsync(() -> ask("b")).join()).isEqualTo("fine");
    }

    @Test
    void aStackThatRunsOutInJavaReadsAsOneThatRunsOutInTheScript() {
        script(
                "a",
                command(
                        "a",
                        "{ const List = Java.type('java.util.ArrayList'), list = new List(); list.add(list); return list.hashCode(); }"));
        start();
        assertThat(refusal("a").message()).contains("Maximum call stack size exceeded");
    }

    @Test
    void aCallbackThatIsNoFunctionIsAnError() {
        script("a", "var onEnable = 5;");
        start();
        assertThat(problemOf("a").message()).contains("onEnable in main.js must be a function");
    }

    @Test
    void aScriptThatIsNotUtf8SaysSo() {
        script("a", "");
        TestFiles.write(home.file("mods/a/main.js"), "console.log('é');".getBytes(StandardCharsets.UTF_16));
        start();
        assertThat(problemOf("a").message()).contains("main.js is not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        main.js  | const total = 1 +* 2;          | main.js:2:18: SyntaxError
        main.js  | null.size;                     | main.js:2:1: TypeError
        main.js  | import b from './b.js';        | end the file's name in .mjs
        main.js  | throw {code: 1};               | {"code":1}
        main.ts  | let a: number;                 | does not read TypeScript
        main.mjs | export const a = 1 +* 2;       | main.mjs:2:21: SyntaxError
        main.mjs | await null; throw Error('no'); | main.mjs:2:19: Error: no
        """)
    void anErrorHasItsColumnAndItsLineOfSource(String entry, String line, String message) {
        scriptIn("a", entry, "// one\r\n" + line);
        start();
        assertThat(problemOf("a").message()).contains(message, line);
    }
}
