package dev.lamella.core.facility.keep;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeepTest extends InAHome {
    /** Keeps a {@code State} with these fields, beside any further types. */
    private static TestMod keeper(String fields, String types) {
        return mod("a").members("static State s; static final class State { " + fields + " } " + types)
                .onLoad("s = mod.keep(\"state\", new State());");
    }

    private static TestMod counter(String fields) {
        return keeper(fields, "").command("count", "++s.count");
    }

    @Test
    void stateCrossesAReloadAsItIsAfterOnDisableAndHoldsNoOldCode() {
        home.add(counter("int count; String dropped = \"x\";").onDisable("s.count += 10;"));
        start();
        run("count");
        var old = loaderOf("a");
        home.add(keeper("long count; String added = \"new\";", "")
                .command("state", "s.count + \" \" + s.added + \" \" + (mod.keep(\"state\", new State()) == s)"));
        run("reload a");
        assertThat(run("state")).isEqualTo("11 new true");
        awaitCollected(old);
    }

    @Test
    void aRollBackGivesTheOldCodeWhatItHad() {
        home.add(counter("int count;"));
        start();
        run("count");
        home.add(counter("int count;").onEnable("s.count = -50;" + BOOM));
        refused("reload a", Code.CALLBACK_FAILED);
        assertThat(run("count")).isEqualTo("2");
    }

    @Test
    void aDependentKeepsItsStateAndAKeyThatNobodyClaimsIsCarriedOn() {
        home.add(mod("base"), counter("int count;").needs("base"));
        start();
        run("count");
        run("reload base");
        home.add(mod("a").needs("base"));
        run("reload a");
        run("reload a");
        home.add(counter("int count;").needs("base"));
        run("reload a");
        assertThat(run("count")).isEqualTo("2");
        run("reactivate a");
        assertThat(run("count")).isEqualTo("3");
        run("unload a");
        run("load a");
        assertThat(run("count")).isEqualTo("1");
    }

    @Test
    void theModsOwnTypesArriveInTheNewCodesClasses() {
        String types = """
                enum Coin { GOLD { }, TIN } sealed interface Item permits Sword, Bag {} record Sword(int edge%s) implements Item {}
                static final class Bag implements Item { final List<Item> items; Bag(Item... all) { items = List.of(all); }
                    public String toString() { return "Bag" + items; } }
                static final class %s { int level = 1; %s }""";
        String fields = """
                Map<String, %1$s> players = new TreeMap<>(Comparator.comparing(String::length)); %1$s best;
                EnumMap<Coin, Item[]> chests = new EnumMap<>(Coin.class); transient Thread worker = new Thread("%1$s");""";
        home.add(keeper(fields.formatted("Player"), types.formatted("", "Player", ""))
                .onEnable("""
                s.best = new Player(); s.best.level = 7; s.players.put("Grace", s.best); s.players.put("Zoe", new Player());
                s.chests.put(Coin.GOLD, new Item[] {new Bag(new Sword(3))});"""));
        start();
        home.add(keeper(fields.formatted("Hero"), types.formatted(", String name", "Hero", "String title = \"Sir\";"))
                .command("state", """
                        List.of(s.players.keySet(), s.best.title, s.best.level, s.best == s.players.get("Grace"),
                            s.chests.get(Coin.GOLD)[0], s.worker.getName())"""));
        run("reload a");
        assertThat(run("state")).isEqualTo("[[Zoe, Grace], Sir, 7, true, Bag[Sword[edge=3, name=null]], Hero]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "long v = 1L << 40;                          | int v;",
                "double v = 1.5;                             | long v;",
                "long v = (1L << 60) + 1;                    | double v;",
                "Integer v;                                  | int v;",
                "int v;                                      | String v;",
                "record B<T>(T t) {} B<Integer> v = new B<>(1); | record B<T>(T t) {} B<String> v;",
                "static class B<T> { T t; } static class C extends B<Integer> { { t = 1; } } C v = new C(); | static class B<T> { T t; } static class C extends B<String> {} C v;",
                "sealed interface I<T> {} record B<U>(List<U> t) implements I<U> {} I<Integer> v = new B<>(List.of(1)); | sealed interface I<T> {} record B<U>(List<U> t) implements I<U> {} I<String> v;",
                "static class A {} static class Vip extends A { int n; } A v = new Vip(); | static class A {} A v;",
                "record R(int n) {} R v = new R(5);          | record R(int n) { R { n = Math.min(n, 1); } } R v;",
                "List<Integer> v = List.of(1);               | List<String> v;",
                "List<Integer> v = List.of(1, 1);            | Set<Integer> v = new HashSet<>();",
                "List<Integer> v = List.of(1);               | Map<Integer, Integer> v = new HashMap<>();",
                "enum E { A, B } E v = E.B;                  | enum E { A } E v;",
                "record R(int n) {} R v = new R(0);          | record R(int n) { R { if (n < 1) throw new Error(); } } R v;"
            })
    void aValueThatDoesNotFitFailsTheReloadAndIsNotLost(String before, String after) {
        home.add(keeper(before + " int count;", "").command("count", "++s.count"));
        start();
        run("count");
        home.add(keeper(after, ""));
        refused("reload a", Code.CALLBACK_FAILED).mentioning("\"state\" has the field v");
        assertThat(run("count")).isEqualTo("2");
    }

    @Test
    void keptReadsTheOldShapeForAMigration() {
        home.add(counter("int count;"));
        start();
        run("count");
        home.add(mod("a").members("record Old(int count) {} static List<String> names;")
                .onLoad("""
                        int count = mod.kept("state", Old.class).map(Old::count).orElse(0);
                        names = mod.keep("names", new ArrayList<>(Collections.nCopies(count, "x")));""")
                .command("add", "names.add(\"y\") + \" \" + names"));
        run("reload a");
        run("add");
        run("reload a");
        assertThat(run("add")).isEqualTo("true [x, y, y]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Thread v;                                                 | java.lang.Thread",
                "Map<String, List<ExecutorService>> v;                     | ExecutorService",
                "enum Team { RED; int score; } Team v = Team.RED;          | would start anew",
                "List<int[]> rows = List.of(new int[1]); transient int[] v = rows.get(0); | Make it a method",
                "List<String> all = new ArrayList<>(); transient List<String> v = all.subList(0, 0); | Make it a method",
                "static class Item {} static final Item NONE = new Item(); Item[] v = {NONE}; | the constant State.NONE",
                "Commands v;                                               | a service is not data",
                "Object v = (Runnable) () -> {};                           | a lambda",
                "Properties v = new Properties(System.getProperties());    | hidden behaviour",
                "record R(int n) { R { n *= 100; } } R v = new R(1);       | a copy would differ",
                "static class E { transient Object lock = 1; E(int n) {} } List<E> v = List.of(new E(1)); | without parameters",
                "class Inner { int n() { return hashCode() + State.this.hashCode(); } } Inner v; | Make that class static",
                "Set<String> v = new HashMap<String, String>().keySet();   | KeySet",
                "Object v = ModContext.current().services().find(Runnable.class).get(); | a service's"
            })
    void whatIsNotDataIsRefusedAtOnce(String field, String cause) {
        home.add(keeper(field, ""));
        lamella = builder()
                .beforeStart(host -> host.services().provide(Runnable.class, () -> {}))
                .start();
        problemOf("a").isRefused(Code.CALLBACK_FAILED).mentioning("\"state\" has the field v", cause);
    }

    @Test
    void aCycleRefusesTheReloadWithNothingStopped() {
        home.add(keeper("State next; int count;", "")
                .command("loop", "s.next = s")
                .command("open", "s.next = null"));
        start();
        run("loop");
        home.trace();
        refused("reload a", Code.REFUSED).mentioning("the field next", "cycle");
        assertThat(home.trace()).isEmpty();
        run("open");
        run("reload a");
        run("loop");
        run("unload a");
    }

    @Test
    void stateThatOnDisableSpoilsLeavesTheOldCodeRunningWithIt() {
        home.add(keeper("Object last; int count;", "")
                .command("count", "++s.count")
                .onDisable("s.last = Thread.currentThread();"));
        start();
        run("count");
        refused("reload a", Code.REFUSED).mentioning("the field last");
        assertThat(run("count")).isEqualTo("2");
    }

    @Test
    void oldCodeThatCannotReadItsStateBackStartsWithTheInitialValueAndTheReplySaysSo() {
        String once =
                "record Ticket(int n) { Ticket { if (System.getProperty(\"keep.closed\") != null) throw new Error(); } }";
        home.add(
                keeper("List<Ticket> tickets = new ArrayList<>(); int count;", once)
                        .command("buy", "s.tickets.add(new Ticket(1))")
                        .command("count", "++s.count"),
                mod("b").needs("a")
                        .members("static int[] n;")
                        .onLoad("n = mod.keep(\"n\", new int[1]);")
                        .command("other", "++n[0]"));
        start();
        run("buy");
        run("count");
        run("other");
        home.add(mod("a").onLoad("System.setProperty(\"keep.closed\", \"\");" + BOOM));
        try {
            assertThat(lamella.console("reload a").problems().toString()).contains("\"state\" has the field tickets");
        } finally {
            System.clearProperty("keep.closed");
        }
        assertThat(run("count")).isEqualTo("1");
        assertThat(run("other")).isEqualTo("2");
    }

    @Test
    void aFinalFieldTakesTheNewCodesCollectionAndNoConstantIsOverwritten() {
        String fields =
                "static final List<String> NONE = new ArrayList<>(); List<String> names = NONE; final Map<String, Integer> points = new %s<>();";
        home.add(keeper(fields.formatted("HashMap"), "")
                .onEnable("s.names = new ArrayList<>(List.of(\"Ada\")); s.points.put(\"Ada\", 1);"));
        start();
        home.add(keeper(fields.formatted("ConcurrentHashMap"), "")
                .command("state", "List.of(State.NONE, s.names, s.points, s.points.getClass().getSimpleName())"));
        run("reload a");
        assertThat(run("state")).isEqualTo("[[], [Ada], {Ada=1}, ConcurrentHashMap]");
    }
}
