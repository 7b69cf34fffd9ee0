package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Registration;
import dev.lamella.engine.Journal.Writer;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntityTest extends Simulated {
    @Component
    static final class Health {
        int points;
        DayOfWeek born = DayOfWeek.MONDAY;
        transient Runnable onUpdate = () -> {};

        @Override
        public String toString() {
            return "" + points;
        }
    }

    @Component("pet")
    record Pet(String name, Entity master, double speed) {}

    @Component
    record Task(Thread thread) {}

    @Subsystem
    static class Rules extends Writer {
        Rules(Engine engine) {
            super(engine);
        }

        @On(Step.AWAKE)
        void awake(Health health, int points) {
            health.points = points;
            note("awake " + health);
        }

        @On(Step.START)
        void start(Health health) {
            note("start " + health);
        }

        @On(Step.UPDATE)
        void update(Health health) {
            note("update " + health);
            health.onUpdate.run();
        }

        @On(Step.LATE_UPDATE)
        void late(Health health) {
            note("late " + health);
        }

        @On(Step.DESTROY)
        void destroy(Entity entity, Health health) {
            note("destroy " + entity.get(Health.class));
        }

        @On(Step.LOAD)
        void load(Health health) {
            note("load " + health);
        }

        @On(Step.DESERIALIZE)
        void read(Pet pet) {
            note("read " + pet.name() + " of "
                    + (pet.master() == null ? null : pet.master().get(Health.class)));
        }
    }

    @Subsystem
    static class Decay {
        @On(Step.UPDATE)
        void decay(Entity entity, Health health) {
            health.points -= entity.get(Health.class).points > 0 ? 1 : -5;
        }
    }

    @Subsystem
    static class Collapse extends Writer {
        Collapse(Engine engine) {
            super(engine);
        }

        @On(Step.DESTROY)
        void destroy(Entity entity, Pet pet) {
            note("collapse");
            entity.remove(Pet.class);
            entity.destroy();
        }
    }

    private Entity spawn(int points) {
        return entities.create().add(new Health(), points);
    }

    @Test
    void takesAComponentThroughItsSteps() {
        start(Health.class, Rules.class);
        Entity first = spawn(1);
        spawn(2);
        game.step(1);
        first.destroy();
        game.step(1);
        assertThat(String.join(", ", notes()))
                .isEqualTo(
                        "awake 1, awake 2, start 1, start 2, update 1, update 2, late 1, late 2, destroy 1, update 2, late 2");
        assertThat(first.alive()).isFalse();
        assertThat(entities.find(first.id())).isEmpty();
    }

    @Test
    void addsAndRemovesDuringATick() {
        start(Health.class, Rules.class);
        Entity first = spawn(1);
        Entity second = spawn(2);
        spawn(3);
        first.get(Health.class).onUpdate = () -> {
            second.remove(Health.class);
            first.destroy();
            spawn(4);
        };
        assertThat(String.join(", ", notesOfTicks(1)))
                .endsWith("update 1, destroy 2, destroy 1, awake 4, update 3, late 3");
        assertThat(notesOfTicks(1)).containsExactly("start 4", "update 3", "update 4", "late 3", "late 4");
    }

    @Test
    void startsAndUpdatesEachLivingComponentOnceUnderChurn() {
        start(Health.class, Rules.class);
        var random = new Random(6);
        Map<Integer, Entity> living = new LinkedHashMap<>();
        int next = 0;
        for (int tick = 0; tick < 100; tick++) {
            int firstNew = next;
            for (int i = random.nextInt(10); i > 0; i--, next++) {
                living.put(next, spawn(next));
            }
            living.values().stream().filter(entity -> random.nextInt(10) == 0).forEach(Entity::destroy);
            living.values().removeIf(entity -> !entity.alive());
            List<String> expected = new ArrayList<>();
            living.keySet().stream().filter(n -> n >= firstNew).forEach(n -> expected.add("start " + n));
            living.keySet().forEach(n -> expected.add("update " + n));
            living.keySet().forEach(n -> expected.add("late " + n));
            assertThat(notesOfTicks(1)).isEqualTo(expected);
        }
    }

    @Test
    void aThrowForOneComponentStopsNoOther() {
        start(Health.class, Rules.class);
        spawn(1).get(Health.class).onUpdate = () -> {
            throw new StackOverflowError();
        };
        spawn(2);
        assertThat(notesOfTicks(50)).filteredOn("update 2"::equals).hasSize(50);
        assertThat(errors()).singleElement().asString().contains("Rules.update");
    }

    @Test
    void aDestroySystemMayDestroyItsEntity() {
        start(Health.class, Pet.class, Rules.class, Collapse.class);
        Entity entity = spawn(1).add(new Pet("Rex", null, 1));
        entity.remove(Pet.class);
        assertThat(notes()).containsExactly("awake 1", "collapse", "destroy 1");
        assertThat(entities.all()).isEmpty();
    }

    @Test
    void aReloadLoadsWhatWasThereAndStartsOnlyWhatCameMeanwhile() {
        start(Health.class);
        Registration rules = game.enable("rules", Rules.class);
        spawn(7);
        game.step(1);
        rules.close();
        entities.create().add(new Health());
        assertThat(notesOfTicks(2)).isEmpty();
        game.enable("rules", Rules.class);
        game.step(1);
        assertThat(notes()).containsExactly("load 7", "load 0", "start 0", "update 7", "update 0", "late 7", "late 0");
    }

    @Test
    void componentsWaitForTheModThatDeclaresThem() {
        start(Pet.class);
        Registration mod = game.enable("health", Health.class, Rules.class);
        Entity plain = spawn(1);
        Entity mixed = spawn(2).add(new Pet("Rex", null, 1));
        notes();
        mod.close();
        assertThat(entities.all()).containsExactly(plain, mixed);
        assertThat(mixed.has(Health.class)).isFalse();
        assertThatThrownBy(() -> mixed.add(new Health())).hasMessageContaining("no registered component");
        plain.destroy();
        game.enable("health", Health.class, Rules.class);
        assertThat(notes()).containsExactly("load 2");
        assertThat(entities.with(Health.class)).containsExactly(mixed);
    }

    @Test
    void refusesWhatWouldBeLost() {
        start(Health.class, Rules.class);
        Entity entity = entities.create();
        assertThatThrownBy(() -> entity.add(new Health(), "ten")).hasMessageContaining("takes (String)");
        assertThatThrownBy(() -> entity.get(Health.class)).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> spawn(1).add(new Health())).hasMessageContaining("already");
        entity.destroy();
        assertThatThrownBy(() -> entity.add(new Health())).hasMessageContaining("destroyed");
    }

    @Test
    void readsBackStateIdsAndReferences() {
        start(Health.class, Pet.class, Rules.class);
        Entity pet = entities.create();
        Entity master = spawn(9);
        pet.add(new Pet("\"Rex\" <é>", master, Double.POSITIVE_INFINITY));
        String saved = entities.toJson(entities.all());
        game.close();

        start(Health.class, Pet.class, Rules.class);
        List<Entity> read = entities.fromJson(saved);
        assertThat(read).extracting(Entity::id).containsExactly(1 | (1L << 18), 1 | (2L << 18));
        assertThat(notes()).containsExactly("read \"Rex\" <é> of 9");
        assertThat(entities.toJson(read)).isEqualTo(saved);
        assertThat(entities.create().id()).isEqualTo(1 | (3L << 18));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id": 6, "components": {"gone": {}}}                           | "gone" of entity 6 is unknown
            {"id": 6, "components": {"game:Health": {"points": 1.5}}}       | $.points
            {"id": 6, "components": {"game:Health": {"points": 3000000000}}} | $.points
            {"id": 6, "components": {"game:Health": {"born": "NEVER"}}}     | no constant "NEVER"
            {"id": 6, "components": {"pet": null}}                          | is null
            {"id": 5, "components": {}}                                     | 5 is in use
            {"id": 262145, "components": {}}                                | 262145 is in use
            {"id": -1, "components": {}}                                    | positive whole number
            {"id": 6}                                                       | entity number 2
            {"id": 6                                                        | line 1
            """)
    void readsAllOrNothing(String second, String cause) {
        start(Health.class, Pet.class);
        Entity only = entities.create();
        assertThatThrownBy(
                        () -> entities.fromJson("[{\"id\": 5, \"components\": {\"game:Health\": {}}}, " + second + "]"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
        assertThat(entities.all()).containsExactly(only);
        assertThat(entities.with(Health.class)).isEmpty();
    }

    @Test
    void namesAComponentThatJsonCannotHold() {
        start(Task.class);
        Entity entity = entities.create().add(new Task(Thread.currentThread()));
        assertThatThrownBy(() -> entities.toJson(List.of(entity))).hasMessageContaining("$Task cannot be written");
    }

    @Test
    void updatesAHundredThousandComponentsEachTick() {
        start(Health.class, Decay.class);
        for (int i = 0; i < 100_000; i++) {
            entities.create().add(new Health());
        }
        game.step(3);
        assertThat(entities.with(Health.class))
                .hasSize(100_000)
                .allMatch(entity -> entity.get(Health.class).points == 3);
    }
}
