package dev.lamella.stress.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.stress.model.Call.Hook;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** What the manual says of kept state and of settings: what each loaded mod must have after a step. */
final class Memories {
    /** The cases that a run must reach for these rules to have been tested. */
    enum Case {
        STATE_CROSSED_A_RELOAD,
        STATE_CROSSED_A_RESTART,
        STATE_CROSSED_A_ROLL_BACK,
        UNCLAIMED_KEY_CAME_BACK,
        STATE_WAS_DROPPED,
        SETTINGS_WENT_BACK
    }

    private static final class Memory {
        final Set<String> diary = new TreeSet<>();
        final Set<String> evenVersions = new TreeSet<>();
        Spec spec;
        int settings;
    }

    private final Map<String, Memory> expected = new TreeMap<>();
    private final Consumer<Object> reached;

    Memories(Consumer<Object> reached) {
        this.reached = reached;
    }

    static String loaded(String version) {
        return version + " loaded";
    }

    static String disabled(String version, int step) {
        return version + " disabled in step " + step;
    }

    /** Notes a line that a mod's pool has been given before the step. */
    void expect(String mod, String line) {
        expected.get(mod).diary.add(line);
    }

    /** Follows a step, or the start, that has left the model as it is now. Nothing that rolled-back code wrote counts. */
    void follow(Model model, Stage stage, String asked, boolean committed) {
        if (expected.keySet().retainAll(model.loaded.keySet())) {
            reached.accept(Case.STATE_WAS_DROPPED);
        }
        model.loaded.forEach((name, mod) -> {
            Memory memory = expected.computeIfAbsent(name, unused -> new Memory());
            Spec now = mod.spec();
            int onDisk = model.disk.get(name).revision();
            boolean wasLoaded = stage.calls.contains(new Call(name, Hook.LOAD));
            if (memory.spec != null && stage.calls.contains(new Call(name, Hook.DISABLE))) {
                memory.diary.add(disabled(memory.spec.version(), stage.step.get()));
            }
            if (memory.spec != null && wasLoaded && !History.STATELESS.contains(name)) {
                noteCases(memory, now, onDisk, name.equals(asked), committed);
            }
            if (wasLoaded && committed) {
                memory.settings = onDisk;
            }
            memory.spec = now;
            memory.diary.add(loaded(now.version()));
            if (now.claimsBothKeys()) {
                memory.evenVersions.add(now.version());
            }
        });
    }

    private void noteCases(Memory before, Spec now, int onDisk, boolean asked, boolean committed) {
        if (committed) {
            reached.accept(asked ? Case.STATE_CROSSED_A_RELOAD : Case.STATE_CROSSED_A_RESTART);
        } else {
            reached.accept(Case.STATE_CROSSED_A_ROLL_BACK);
        }
        if (!committed && before.settings != onDisk) {
            reached.accept(Case.SETTINGS_WENT_BACK);
        }
        if (now.claimsBothKeys() && !before.spec.claimsBothKeys() && !before.evenVersions.isEmpty()) {
            reached.accept(Case.UNCLAIMED_KEY_CAME_BACK);
        }
    }

    void check(List<Actor> actors) {
        for (Actor actor : actors) {
            Memory memory = expected.get(actor.name);
            assertThat(actor.settings).as("the settings of %s", actor.name).isEqualTo(memory.settings);
            if (History.STATELESS.contains(actor.name)) {
                continue;
            }
            assertThat(actor.diary).as("the kept state of %s", actor.name).isEqualTo(memory.diary);
            assertThat(actor.jobs.get().pending())
                    .as("the jobs of %s", actor.name)
                    .containsExactlyInAnyOrderElementsOf(memory.diary.stream()
                            .filter(line -> line.endsWith(loaded("")))
                            .toList());
            if (memory.spec.claimsBothKeys()) {
                assertThat(actor.evenVersions)
                        .as("the state of %s that only some versions claim", actor.name)
                        .isEqualTo(memory.evenVersions);
            }
        }
    }
}
