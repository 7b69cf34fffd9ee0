package dev.lamella.stress.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Mod;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.stress.Puppets;
import dev.lamella.stress.model.Actor.Token;
import dev.lamella.stress.model.Call.Hook;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plays one history on a real runtime and on the model, and compares them after each step. */
final class Trial {
    enum Result {
        DONE,
        NOTHING_TO_DO,
        REFUSED,
        REFUSED_FOR_A_LINK,
        VETOED,
        ROLLED_BACK,
        ROLLBACK_FAILED
    }

    /** How an update has ended in which a new version has loaded beside the old one. */
    enum Overlap {
        DONE,
        FAILED,
        HAD_A_LATE_FAULT
    }

    private final Path home;
    private final Disk disk;
    private final Stage stage = new Stage();
    private final Consumer<Object> results;
    private final Memories memories;
    private final KeptHandles handles = new KeptHandles();
    private final List<Token> watched = new CopyOnWriteArrayList<>();
    private final List<String> story = new ArrayList<>();
    private final Map<String, Spec> written = new HashMap<>();
    private Model model = new Model();
    private Lamella lamella;

    Trial(Path home, Consumer<Object> results) {
        this.home = home;
        this.disk = new Disk(home);
        this.results = results;
        this.memories = new Memories(results);
    }

    void play(History history) throws Exception {
        // The calls that faults are counted by would have no order in a parallel start.
        history.mods().forEach(spec -> write(history.atStart().isEmpty() ? spec : spec.withoutOverlap()));
        stage.begin(history.atStart());
        try (Lamella started = Puppets.start(home, stage)) {
            lamella = started;
            checkStart();
            for (Step step : history.steps()) {
                Result result = play(step);
                results.accept(result);
                memories.follow(model, stage, step.mod(), result == Result.DONE);
                checkState();
            }
            await().pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .untilAsserted(() -> assertThat(lamella.mods().leaks()).isEmpty());
            shutDown(history.atShutdown());
        } catch (AssertionError e) {
            throw new AssertionError(String.join("\n", story) + "\n" + e.getMessage(), e);
        }
    }

    private void write(Spec spec) {
        Spec revised = spec.revised(written.size());
        written.put(revised.version(), revised);
        story.add("on disk: " + spec);
        disk.write(revised);
        model.disk.put(spec.name(), revised);
    }

    private void checkStart() {
        tell("start");
        lamella.services().watch(Token.class, watched::add, token -> {
            if (!watched.remove(token)) {
                stage.violations.add(token + " is removed twice");
            }
        });
        Model before = model.copy();
        model.start(stage.thrown.stream().map(Stage.Thrown::call).collect(Collectors.toSet()));
        assertThat(callbacks()).as("the calls of the start").containsExactlyInAnyOrderElementsOf(model.calls);
        // Whether a mod that can no longer load still lends its phase to others is open.
        if (model.broken.isEmpty() && model.disk.values().stream().noneMatch(Spec::overlap)) {
            assertThat(callbacks()).as("the order of the start").isEqualTo(model.calls);
        }
        for (ModStatus status : lamella.mods().statuses()) {
            Spec spec = model.disk.get(status.name());
            if (!spec.passive() && !model.loaded.containsKey(status.name())) {
                assertThat(status.state()).as(status.name()).isEqualTo(ModState.FAILED);
                Set<Code> obstacles = before.obstacles(spec, true);
                if (!obstacles.isEmpty()) {
                    assertThat(status.problem().orElseThrow().code())
                            .as(status.name())
                            .isIn(obstacles);
                }
            }
        }
        memories.follow(model, stage, "", true);
        checkState();
    }

    private Result play(Step step) throws Exception {
        step.written().ifPresent(this::write);
        stage.begin(step.faults());
        Outcome outcome = step.verb() == Step.Verb.RELOAD ? askAmidLongWork(step) : ask(step);
        noteOverlap(outcome);
        tell(step.verb() + " " + step.mod() + (step.cascade() ? " --cascade" : "") + " -> " + outcome.problems());
        Model expected = model.copy();
        expected.apply(step, stage.calls);
        assertThat(outcome.problems()).noneMatch(problem -> problem.message().isBlank());
        if (!mayHaveBegunAgain()) {
            assertThat(stage.calls.stream().map(Call::callback).dropWhile(each -> each.asks() || each == Hook.PREPARE))
                    .as("checks come before anything stops, and a roll-back does not ask")
                    .noneMatch(Hook::asks);
        }
        if (step.verb() == Step.Verb.UNLOAD
                && !outcome.ok()
                && wasEverDeleted(step.mod())
                && !model.loaded.containsKey(step.mod())) {
            // Whether the runtime knows of such a mod depends on when it last read the folder.
            expected.refusals.add(Code.NOT_FOUND);
        }
        if (!expected.refusals.isEmpty()) {
            assertThat(outcome.ok()).as("refused as %s", expected.refusals).isFalse();
            assertThat(outcome.problems().get(0).code()).isIn(expected.refusals);
            assertThat(callbacks()).as("the calls of a refused operation").isEmpty();
            return outcome.problems().get(0).code() == Code.BROKEN_LINK ? Result.REFUSED_FOR_A_LINK : Result.REFUSED;
        }
        List<Stage.Thrown> fatal = stage.thrown.stream()
                .filter(each -> each.call().callback().starts()
                        || each.call().callback().asks())
                .toList();
        // A mod loads without an optional one that fails, so such a fault only changes what is to be expected.
        Set<String> dropped = new TreeSet<>();
        for (int i = 0; i < fatal.size(); i++) {
            String failed = fatal.get(i).call().mod();
            dropped.add(failed);
            expected = model.copy();
            expected.broken.addAll(dropped);
            expected.apply(step, stage.calls);
            if (model.loaded.containsKey(failed) || !expected.refusals.isEmpty()) {
                // The roll-back that follows the failure of an optional mod can itself fail, and so end the operation.
                boolean inRollBack = i > 0
                        && !outcome.ok()
                        && outcome.problems()
                                .get(0)
                                .mod()
                                .equals(fatal.get(i - 1).call().mod());
                return checkFailure(step, outcome, fatal.subList(inRollBack ? i - 1 : i, fatal.size()));
            }
        }
        assertThat(outcome.problems()).isEmpty();
        if (dropped.isEmpty()) {
            assertThat(callbacks()).as("the calls").containsExactlyInAnyOrderElementsOf(expected.calls);
        }
        model = expected;
        return expected.calls.isEmpty() ? Result.NOTHING_TO_DO : Result.DONE;
    }

    private Outcome ask(Step step) throws Exception {
        return step.askOf(lamella.mods()).get(2, TimeUnit.MINUTES);
    }

    /** No future may fail, and what the pools write must reach the kept state. */
    private Outcome askAmidLongWork(Step step) throws Exception {
        String line = "worked in step " + stage.step;
        List<Future<?>> queued = new ArrayList<>();
        List<CompletableFuture<String>> futures = lamella.services().all(Errand.class).stream()
                .map(errand -> errand.begin(line, queued::add))
                .toList();
        Outcome outcome = ask(step);
        for (CompletableFuture<String> future : futures) {
            memories.expect(future.get(2, TimeUnit.MINUTES), line);
        }
        for (Future<?> task : queued) {
            task.get(2, TimeUnit.MINUTES);
        }
        return outcome;
    }

    private void noteOverlap(Outcome outcome) {
        for (String name : model.loaded.keySet()) {
            int load = stage.calls.indexOf(new Call(name, Hook.LOAD));
            int unload = stage.calls.indexOf(new Call(name, Hook.UNLOAD));
            if (load >= 0 && load < unload) {
                boolean failedLater = stage.thrown.stream()
                        .anyMatch(each -> !each.call().callback().starts());
                results.accept(!outcome.ok() ? Overlap.FAILED : failedLater ? Overlap.HAD_A_LATE_FAULT : Overlap.DONE);
                return;
            }
        }
    }

    /** When a mod that is drawn in fails, the operation may roll back and begin again without it. */
    private boolean mayHaveBegunAgain() {
        return stage.thrown.stream()
                .anyMatch(each -> !model.loaded.containsKey(each.call().mod()));
    }

    private boolean wasEverDeleted(String name) {
        return written.values().stream()
                .anyMatch(spec -> spec.name().equals(name) && spec.condition() == Spec.Condition.DELETED);
    }

    private Result checkFailure(Step step, Outcome outcome, List<Stage.Thrown> fatal) {
        Stage.Thrown cause = fatal.get(0);
        assertThat(outcome.ok()).as("succeeded in spite of %s", cause).isFalse();
        assertThat(outcome.problems().get(0))
                .extracting(Problem::mod, Problem::code)
                .containsExactly(cause.call().mod(), cause.fault().kind().code());
        if (cause.call().callback().asks()) {
            if (!mayHaveBegunAgain()) {
                assertThat(callbacks())
                        .as("the calls of a vetoed operation")
                        .allMatch(call -> call.callback().asks());
            }
            return Result.VETOED;
        }
        List<String> lost = outcome.problems().stream()
                .filter(problem -> problem.code() == Code.ROLLBACK_FAILED)
                .map(Problem::mod)
                .toList();
        if (lost.isEmpty()) {
            return Result.ROLLED_BACK;
        }
        Set<String> excused = new TreeSet<>();
        fatal.stream()
                .skip(1)
                .forEach(each -> excused.addAll(model.withUsers(each.call().mod(), mod -> true)));
        assertThat(lost).as("the mods that %s lost", step).isSubsetOf(excused);
        // How far such a mod gets is open; what holds in any state is checked all the same.
        Map<String, Model.Loaded> now = observed();
        for (String name : excused) {
            model.loaded.compute(name, (unused, old) -> now.get(name));
        }
        return Result.ROLLBACK_FAILED;
    }

    private void shutDown(List<Fault> faults) {
        stage.begin(faults);
        lamella.close();
        tell("shutdown");
        assertThat(callbacks())
                .as("a shutdown does not ask")
                .noneMatch(call -> call.callback().asks());
        model.loaded.clear();
        checkReleases();
        assertThat(observed()).as("the mods after the shutdown").isEmpty();
        assertThat(watched).as("the services that a watch still has").isEmpty();
    }

    private void checkState() {
        checkReleases();
        assertThat(observed()).as("the mods, by their own account").isEqualTo(model.loaded);
        Map<String, ModState> states = new TreeMap<>();
        model.loaded.forEach((name, mod) -> states.put(name, mod.enabled() ? ModState.ENABLED : ModState.DISABLED));
        assertThat(lamella.mods().all().stream().collect(Collectors.toMap(Mod::name, Mod::state)))
                .as("the mods, by the runtime's account")
                .isEqualTo(states);
        for (Model.Loaded mod : model.loaded.values()) {
            assertThat(mod.spec().required())
                    .as("what %s needs", mod)
                    .allMatch(
                            other -> mod.enabled() ? states.get(other) == ModState.ENABLED : states.containsKey(other));
        }
        checkWaysIn();
        memories.check(stage.alive().toList());
        handles.check(lamella.services().all(Identity.class), stage);
    }

    private void checkWaysIn() {
        List<Token> open = tokens().filter(Token::open).toList();
        assertThat(lamella.services().all(Token.class)).as("services").containsExactlyInAnyOrderElementsOf(open);
        assertThat(watched).as("watched services").containsExactlyInAnyOrderElementsOf(open);
        assertThat(lamella.events()
                        .publish(new Actor.RollCall(new ArrayList<>()))
                        .present())
                .as("listeners")
                .containsExactlyInAnyOrderElementsOf(open);
        assertThat(History.NAMES.stream()
                        .flatMap(name -> Stream.of(name + "-load", name + "-enable"))
                        .map(lamella.commands()::execute)
                        .filter(Reply::ok)
                        .map(Reply::output))
                .as("commands")
                .containsExactlyInAnyOrderElementsOf(
                        open.stream().map(Token::toString).toList());
    }

    private void checkReleases() {
        assertThat(stage.violations).isEmpty();
        assertThat(tokens().filter(token -> token.closed.get() != (token.held ? 0 : 1)))
                .as("resources that were not closed exactly once")
                .isEmpty();
        assertThat(disk.copies(model.loaded.keySet()))
                .as("private copies")
                .containsExactlyInAnyOrderElementsOf(model.loaded.keySet());
    }

    private Stream<Token> tokens() {
        return stage.actors.stream().flatMap(actor -> actor.tokens.stream());
    }

    private Map<String, Model.Loaded> observed() {
        Map<String, Model.Loaded> mods = new TreeMap<>();
        stage.alive()
                .forEach(actor -> mods.put(
                        actor.name,
                        new Model.Loaded(written.get(actor.version), actor.state == ModState.ENABLED, actor.bound)));
        return mods;
    }

    /** The calls that the model speaks of. */
    private List<Call> callbacks() {
        return stage.calls.stream()
                .filter(call -> call.callback() != Hook.PREPARE && call.callback() != Hook.CLOSE)
                .toList();
    }

    private void tell(String what) {
        story.add(what + "\n    called " + stage.calls + "\n    threw " + stage.thrown);
    }
}
