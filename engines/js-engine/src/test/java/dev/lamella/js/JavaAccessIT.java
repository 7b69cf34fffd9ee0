package dev.lamella.js;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaAccessIT extends ScriptRuntimeFixture {
    @Test
    void aScriptSeesWhatItsModMayReadAndNothingElse() {
        Path own = home.jar("own.jar", new TestJar().source("own.Tool", "public class Tool {}"));
        Path theirs = home.jar("theirs.jar", new TestJar().source("theirs.Tool", "public class Tool {}"));
        home.add(mod("base").libs(theirs), mod("stranger"));
        TestFiles.copy(own, home.file("mods/a/lib/own.jar"));
        script(
                "a",
                command("sees", "args.filter(name => { try { return Java.type(name); } catch (e) {} }).join(' ')"),
                "base");
        start();
        String visible = "java.sql.Date dev.lamella.api.Mod org.slf4j.Logger m.base.api.Api own.Tool";
        assertThat(
                        ask(
                                "sees " + visible + " m.base.Entry theirs.Tool m.stranger.api.Api com.google.gson.Gson"
                                        + " dev.lamella.core.Lamella dev.lamella.js.JsManager org.graalvm.polyglot.Context jdk.internal.misc.Unsafe"))
                .isEqualTo(visible);
    }

    @Test
    void graalsOwnWaysToJavaAndToFilesAreAbsent() {
        assertThat(
                        evaluate(
                                "['Packages', 'java', 'org', 'Graal', 'Polyglot', 'load', 'print', 'read', 'quit'].filter(name => name in globalThis)"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type('java.lang.String').valueOf(5)                                          | 5
            type('java.lang.Math').max(1, 2.5)                                           | 2.5
            type('java.lang.String').format('%d %s %.0f', 5, 'a' + args.length, 2.25)    | 5 a0 2
            type('java.lang.String').join('-', ['a', 'b'])                               | a-b
            type('java.lang.Long').MAX_VALUE                                             | 9223372036854775807
            type('java.lang.Long').toString(2n ** 62n + 1n)                              | 4611686018427387905
            type('java.time.Duration').ofSeconds(3).toMillis() === 3000                  | true
            new (type('java.lang.StringBuilder'))('a').append(1).append(true).reverse()  | eurt1a
            mod.state() === type('dev.lamella.api.ModState').ENABLED                     | true
            new Set([mod.state(), mod.state()]).size                                     | 1
            mod instanceof type('dev.lamella.api.Mod')                                   | true
            mod.logger().name                                                            | mod.a
            mod.mods().all().map(each => each.name()).join()                             | js-engine,a
            [...new (type('java.util.TreeSet'))(['b', 'a'])]                             | a,b
            JSON.stringify(new (type('java.util.TreeMap'))({b: [1, null], a: 'x'}))      | {"a":"x","b":[1,null]}
            type('java.util.List').of(3, 1).stream().sorted((a, b) => a - b).toList()    | [1, 3]
            new (type('java.util.function.Predicate'))(x => x).negate().test('')         | true
            new (type('java.util.Iterator'))({n: 7, hasNext() {}, next() { return this.n; }}).next() | 7
            type('java.util.concurrent.ForkJoinTask').adapt(() => 5).invoke()            | 5
            type('java.util.Map').Entry.class.getName()                                  | java.util.Map$Entry
            type('java.lang.Character').toChars(97)[0]                                   | a
            'is ' + new (type('java.math.BigDecimal'))('12345678901234567.80')           | is 12345678901234567.80
            type('java.util.HexFormat').of().formatHex(new TextEncoder().encode('é'))    | c3a9
            (b => [new (type('java.io.ByteArrayInputStream'))([1, -1]).read(b), ...b])(new Uint8Array(2)) | 2,1,255
            new (type('java.util.ArrayList'))(new Set([1, 2]))                           | [1, 2]
            (l => [l.push(0.2), l.sort((a, b) => a - b), l.shift(), l.splice(0, 1), l])(new (type('java.util.ArrayList'))([0.5, 0.3])) | 3,,0.2,0.3,[0.5]
            (r => (args.push('a'), args.forEach((word, i) => r.push(word + i)), r))([])  | a0
            '[' + type('java.util.Objects').toString(undefined) + ']'                    | [null]
            """)
    void valuesCrossTheBorderWhole(String expression, String expected) {
        assertThat(evaluate("{ const type = Java.type; return " + expression + "; }"))
                .isEqualTo(expected);
    }

    @Test
    void aValueThatDoesNotFitIsRefusedAndNotRounded() {
        script("a", command("a", "Java.type('java.time.Duration').ofMillis(1.5)"));
        start();
        assertThat(refusal("a").message()).contains("main.js:1", "ofMillis takes (long), not (1.5)");
    }

    @Test
    void aCommandThatReturnsNothingHasNoOutput() {
        assertThat(evaluate("{}")).isEmpty();
    }

    @Test
    void aFunctionGoesWhereverTheApiTakesOne() {
        script("a", """
                const Runnable = Java.type("java.lang.Runnable");
                function onEnable() {
                    mod.own(() => console.log("closed"));
                    mod.extend(other => console.log("extends", other.name()));
                    mod.services().watch(Runnable, () => console.log("added"), () => {});
                    mod.events().on(Java.type("java.lang.Integer"), Java.type("dev.lamella.api.Priority").LAST, n => console.log(n + 1));
                }
                function onReady() {
                    mod.scheduler().after(Java.type("java.time.Duration").ZERO, () => console.log("after"));
                    mod.scheduler().executor().execute(() => console.log("executed"));
                    mod.mods().enable("b").thenAccept(outcome => console.log("ok", outcome.ok()));
                }
                """);
        home.add(mod("b").needs("a").onEnable("mod.services().provide(Runnable.class, () -> {});"));
        start();
        lamella.events().publish(41);
        await().untilAsserted(() ->
                assertThat(printed("a")).contains("extends b", "added", "42", "after", "executed", "ok true"));
        ask("disable a --cascade");
        assertThat(printed("a")).contains("closed");
    }

    @Test
    void aDeclaredExceptionReachesJavaByItsType() {
        home.add(mod("base")
                .api("public interface Disk { void read() throws java.io.IOException; }")
                .command("read", "{ mod.services().find(m.base.api.Api.Disk.class).get().read(); return 0; }"));
        script(
                "a",
                "mod.services().provide(Java.type('m.base.api.Api$Disk'), () => { throw new (Java.type('java.io.IOException'))('full'); });",
                "base");
        start();
        assertThat(ask("read")).isEqualTo("threw java.io.IOException: full");
    }
}
