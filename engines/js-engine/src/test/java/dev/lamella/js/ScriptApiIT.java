package dev.lamella.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.WebSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings, kept data and typed commands, as plain objects. */
class ScriptApiIT extends ScriptRuntimeFixture {
    private static final String SETTINGS = """
        const config = mod.config({step: 1, db: {host: "here", key: ""}, tags: ["x"], prices: new Map([["tea", 1.5]])}, {live: ["step"], secret: ["db.key"]});
        config.onChange(now => console.log(now.step));
        """ + command("a", "JSON.stringify(config.get())");

    @ParameterizedTest
    @CsvSource({
        "1234567890123456789, bigint 1234567890123456789",
        "1234567890123456768, bigint 1234567890123456768",
        "-9007199254740993, bigint -9007199254740993",
        "9007199254740991, number 9007199254740991",
        "1e30, number 1e+30",
        "0.1, number 0.1"
    })
    void aWholeNumberInTheSettingsKeepsItsDigits(String written, String seen) {
        script("a", "const {ids} = mod.config({ids: [0]}).get();" + command("a", "`${typeof ids[0]} ${ids[0]}`"));
        home.write("mods/a/config/config.json", "{\"ids\": [" + written + "]}");
        start();
        assertThat(ask("a")).isEqualTo(seen);
    }

    @Test
    void theEntriesOfAJavaMapArePairs() {
        assertThat(
                        evaluate(
                                "(entries => JSON.stringify([Object.fromEntries(entries), new Map(entries).get('k'), [...entries].map(([k, v]) => k + v), [...entries][0].getKey()]))(Java.type('java.util.Map').of('k', 1).entrySet())"))
                .isEqualTo("[{\"k\":1},1,[\"k1\"],\"k\"]");
    }

    @Test
    void settingsComeFromTheFileAndFollowTheConsole() {
        script("a", SETTINGS);
        home.write("mods/a/config/config.json", "{\"db\": {\"key\": \"swordfish\"}, \"prices\": {\"a.b\": 2}}");
        start();
        assertThat(ask("a"))
                .isEqualTo(
                        "{\"step\":1,\"db\":{\"host\":\"here\",\"key\":\"swordfish\"},\"tags\":[\"x\"],\"prices\":{\"a.b\":2}}");
        assertThat(ask("config a")).contains("db.key").doesNotContain("swordfish");
        ask("config a step 2.5");
        assertThat(printed("a")).containsExactly("2.5");
        assertThat(refusal("config a step many").message()).contains("step", "number");
        ask("reload a");
        awaitNoLeaks();
    }

    @Test
    void aTypoInTheFileIsNamed() {
        script("a", SETTINGS);
        home.write("mods/a/config/config.json", "{\"setp\": 2}");
        start();
        assertThat(awaitLog("setp")).contains("Did you mean \"step\"");
    }

    @Test
    void keptDataOutlivesReloadsAndRollBacksAndGainsNewKeys() {
        String counts = command(
                "a",
                "[++state.n, state.seen.add(state.n).size, state.self === state, state.at.getTime(), state.big, state.added]");
        String keeps =
                "const state = mod.keep('state', {n: 0, seen: new Set(), at: new Date(7), big: 2n ** 70n%s}); state.self ??= state;";
        script("a", keeps.formatted("") + counts);
        start();
        ask("a");
        script("a", keeps.formatted("") + "function onEnable() { state.n = 99; throw 'bad'; }");
        refusal("reload a");
        script("a", keeps.formatted(", added: 'new'") + counts);
        ask("reload a");
        assertThat(ask("a")).isEqualTo("2,2,true,7,1180591620717411303424,new");
        awaitNoLeaks();
    }

    @Test
    void dataThatCannotBeKeptRefusesTheReloadAndSaysWhere() {
        script(
                "a",
                "const state = mod.keep('state', {list: [1]});" + command("spoil", "state.list.push(() => 1)")
                        + command("mend", "{ state.list.pop(); }") + command("a", "state.list.length"));
        start();
        ask("spoil");
        assertThat(refusal("reload a").message()).contains("state.list[1]", "function");
        assertThat(ask("a")).isEqualTo("2");
        ask("mend");
        ask("reload a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        state.v = {get size() { return 1; }}                 | state.v.size, which is a getter
        state.v = {[Symbol('id')]: 1}                        | has a symbol
        state.v = Object.seal({n: 1})                        | not frozen
        state.v = [1, , 3]                                   | has holes
        state.v = Object.assign(new Map(), {note: 1})        | beside its items
        state.v = new Proxy({}, {})                          | a proxy
        state.v = other                                      | too, and the two would no longer share it
        for (let i = 0; i < 300; i++) state.v = [state.v]    | 256 objects deep
        state.v = Array(99999).fill('x'.repeat(1 << 20))     | too large
        """)
    void whatACopyWouldChangeRefusesTheReload(String spoil, String cause) {
        script(
                "a",
                "const state = mod.keep('state', {}), other = mod.keep('other', {});"
                        + command("spoil", "{ " + spoil + "; }"));
        start();
        ask("spoil");
        assertThat(refusal("reload a").message()).contains(cause);
    }

    @Test
    void theObjectsOfTheInitialValueStayTheOnesThatTheScriptHas() {
        script(
                "a",
                """
                const NONE = Object.freeze({}), log = [], seen = new Set();
                const state = mod.keep('state', {log, get size() { return this.log.length; }, inner: {seen}, pick: NONE});
                """
                        + command("change", "{ log.push(-0, Object.freeze([1])); seen.add(log); }")
                        + command(
                                "a",
                                "[state.log === log, state.inner.seen === seen, seen.has(log), 1 / log[0], Object.isFrozen(log[1]), state.pick === NONE, Object.keys(state)[1], state.size]"));
        start();
        ask("change");
        for (int i = 0; i < 2; i++) {
            ask("reload a");
            assertThat(ask("a")).isEqualTo("true,true,true,-Infinity,true,true,size,2");
        }
    }

    @Test
    void aPromiseAndAJobCrossAnUpdate() throws Exception {
        String code = """
                const jobs = mod.scheduler().jobs("notes", Java.type("java.lang.String"), note => console.log("%s got " + note));
                mod.services().provide("slow", Java.type("java.net.http.WebSocket$Listener"), {
                    onText: () => new Promise(resolve => setTimeout(() => resolve("done"), 300))
                });
                function onDisable() { jobs.after(Java.type("java.time.Duration").ZERO, "a note"); }
                """;
        script("a", code.formatted("one"));
        start();
        var result = lamella.services()
                .find(WebSocket.Listener.class)
                .orElseThrow()
                .onText(null, "", true)
                .toCompletableFuture();
        script("a", code.formatted("two"));
        ask("reload a");
        assertThat(result.get()).isEqualTo("done");
        assertThat(awaitLog("got a note")).contains("two");
    }

    @Test
    void aKeptValueOfAnotherKindRefusesTheNewScript() {
        script("a", "mod.keep('state', {players: []});");
        start();
        script("a", "mod.keep('state', {players: {}});");
        assertThat(refusal("reload a").message()).contains("state.players", "Array", "Use a new key");
    }

    @Test
    void aCommandHasASenderAndTypedArguments() {
        script("a", """
            mod.commands().register("bank pay", "Pays", {to: "string", amount: "int", coin: "gold|silver?", quiet: "flag", fee: "--number"},
                async (sender, args) => sender.name() + JSON.stringify(args)).suggest("to", sender => ["Ada"]);
            mod.commands().register("say", "Says", {line: "text"}, (sender, {line}) => line);
            """);
        start();
        assertThat(ask("bank pay Ada 5 GOLD --fee 0.5"))
                .isEqualTo("the host{\"to\":\"Ada\",\"amount\":5,\"coin\":\"gold\",\"quiet\":false,\"fee\":0.5}");
        assertThat(refusal("bank pay Ada five").message()).contains("whole number", "bank pay TO AMOUNT [COIN]");
        assertThat(ask("say it's  so")).isEqualTo("it's  so");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        mod.config({run() {}})                                    | The setting run is function
        mod.config({a: [1, 'x']})                                 | must all be of one kind
        mod.config({a: 1}, {live: ['b']})                         | name b, which is not among
        mod.keep('state', () => 1)                                | cannot keep state, which is a function
        mod.commands().register('a', '', {n: 'integer'}, () => 1) | The argument n cannot be "integer"
        """)
    void aWrongDeclarationSaysWhatIsWrong(String code, String message) {
        script("a", code);
        start();
        assertThat(problemOf("a").message()).contains("main.js:1", message);
    }

    @Test
    void anUnchangedScriptGetsItsDataAsItLeftIt() {
        script(
                "a",
                "const state = mod.keep('state', {last: '', todo: {first: 1}});"
                        + command("change", "{ state.last = 5; delete state.todo.first; }")
                        + command("a", "JSON.stringify(state)"));
        start();
        ask("change");
        ask("reload a");
        ask("reload a");
        assertThat(ask("a")).isEqualTo("{\"last\":5,\"todo\":{}}");
    }
}
