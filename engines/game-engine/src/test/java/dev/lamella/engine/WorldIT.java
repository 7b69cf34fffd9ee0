package dev.lamella.engine;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestMod;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The entities outlast every update, and only an unload removes components. */
class WorldIT extends Hosted {
    private static final String CROP = "int height; Entity near; Object tag;";
    private static final String FARM = """
            @Console(name = "plant", help = "") void plant() {
                var crop = new Crop();
                crop.height = 3;
                crop.near = engine.entities().create();
                crop.near.destroy();
                engine.entities().create().add(crop);
            }
            @Console(name = "spoil", help = "") void spoil() { engine.entities().with(Crop.class).get(0).get(Crop.class).tag = Thread.currentThread(); }
            @Console(name = "crops", help = "") String crops() {
                return engine.entities().with(Crop.class).stream().map(e -> e.alive() + " " + e.get(Crop.class).near.alive()).toList().toString();
            }
            @On(START) void start(Crop crop) { trace("start"); }
            @On(LOAD) void load(Crop crop) { trace("load"); }
            @On(DESTROY) void destroy(Crop crop) { trace("destroy"); }""";

    private String world;

    private static TestMod farm(String fields) {
        return with(game("farm", FARM), "Crop", "@Component class Crop { " + fields + " }");
    }

    @BeforeEach
    void plant() {
        home.add(farm(CROP), game("saver", """
                @Initializer(Procedures.SERVER_RUNNING) CompletableFuture<Void> open() {
                    return CompletableFuture.runAsync(() -> {}, CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS));
                }
                @Console(name = "active", help = "") String active() { return engine.procedures().active().toString(); }
                @Console(name = "saved", help = "") String world() { return engine.entities().toJson(engine.entities().all()); }"""));
        startByHand();
        run("plant");
        run("engine step");
        world = run("saved");
        assertThat(world).contains("\"height\":3");
        home.trace();
    }

    @ParameterizedTest
    @ValueSource(strings = {"reload farm", "reload game-engine", "reactivate farm"})
    void theWorldIsTheSameAfterARestart(String restart) {
        run(restart);
        assertThat(run("active")).contains("server-running");
        run("engine step");
        assertThat(run("saved")).isEqualTo(world);
        assertThat(run("crops")).isEqualTo("[true false]");
        assertThat(home.trace()).containsOnlyOnce("load").doesNotContain("start", "destroy");
        awaitNoLeaks();
    }

    @Test
    void aRollBackBringsBackAFieldThatTheNewCodeHadDropped() {
        home.add(farm("Entity near; Object tag; transient int height;").onEnable("throw new Error();"));
        refused("reload farm");
        assertThat(run("saved")).isEqualTo(world);
    }

    @Test
    void newCodeThatCannotTakeAComponentOverIsRolledBack() {
        home.add(with(mod("farm").needs("game-engine"), "Crop", "@Component class Crop { boolean height; }"));
        assertThat(refused("reload farm")).contains("farm:Crop", "does not fit");
        home.add(mod("farm").needs("game-engine"));
        assertThat(refused("reload farm")).contains("farm:Crop", "does not declare");
        assertThat(run("saved")).isEqualTo(world);
    }

    @ParameterizedTest
    @ValueSource(strings = {"farm", "game-engine"})
    void aComponentThatJsonCannotHoldRefusesTheReloadAndStays(String mod) {
        run("spoil");
        assertThat(refused("reload " + mod)).contains("farm:Crop", "cannot be carried over");
        assertThat(run("crops")).isEqualTo("[true false]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TreeMap<String, Integer> v = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);",
                "PriorityQueue<Integer> v = new PriorityQueue<>(Comparator.reverseOrder());",
                "LinkedBlockingQueue<Integer> v = new LinkedBlockingQueue<>(3);",
                "Set<Integer> v = new TreeSet<>();",
                "Map<String, Integer> v = new LinkedHashMap<>(4, 1, true);",
                "Object v = 1;"
            })
    void aFieldThatWouldBehaveDifferentlyRefusesTheReload(String field) {
        home.add(farm(CROP + "TreeSet<Integer> fine = new TreeSet<>(); Set<Integer> plain = new HashSet<>();"));
        run("reload farm");
        run("reload farm");
        home.add(farm(CROP + field));
        run("reload farm");
        assertThat(refused("reload farm")).contains("farm:Crop", "cannot be carried over");
    }

    @Test
    void theComponentsOfADisabledModAreSavedAndAnUnloadRemovesThem() {
        run("disable farm");
        run("reload game-engine");
        run("engine step");
        assertThat(run("saved")).isEqualTo(world);
        run("unload farm");
        run("engine step");
        assertThat(run("saved")).isEqualTo("[]");
        run("load farm");
        assertThat(run("crops")).isEqualTo("[]");
    }
}
