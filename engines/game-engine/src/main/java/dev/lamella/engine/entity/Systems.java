package dev.lamella.engine.entity;

import dev.lamella.engine.Step;
import dev.lamella.engine.call.Calls;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.part.Hook;
import dev.lamella.engine.part.Part;
import dev.lamella.engine.part.Roster;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Calls the systems of each component step. */
final class Systems {
    private static final List<Step> EACH_TICK = List.of(Step.START, Step.UPDATE, Step.LATE_UPDATE);
    static final Object[] NO_ARGUMENTS = {};

    private final Stores stores;
    private final Calls calls;
    private final Roster.Index<Map<Step, List<Hook<Role.ComponentStep>>>> byStep;
    private final Roster.Index<Map<Class<?>, List<Hook<Role.ComponentStep>>>> byComponent;

    Systems(Stores stores, Roster roster, Calls calls) {
        this.stores = stores;
        this.calls = calls;
        byStep = roster.index(Role.ComponentStep.class, hook -> hook.role().step());
        byComponent = roster.index(Role.ComponentStep.class, hook -> hook.role().component());
    }

    void tick() {
        long newest = stores.newest();
        for (Step step : EACH_TICK) {
            for (Hook<Role.ComponentStep> hook : at(step)) {
                Store store = stores.find(hook.role().component());
                if (store != null) {
                    long after = step == Step.START
                            ? store.started.getOrDefault(hook.part().origin(), 0L)
                            : 0;
                    sweep(hook, store, after, newest);
                }
            }
        }
        EACH_TICK.forEach(step -> at(step).forEach(hook -> markStarted(hook, newest)));
        stores.compact();
    }

    /** Calls a part's load systems for the components up to a serial. */
    void load(Part part, long newest) {
        for (Hook<Role.ComponentStep> hook : part.hooks(Role.ComponentStep.class)) {
            Store store = stores.find(hook.role().component());
            if (hook.role().step() == Step.LOAD && store != null) {
                sweep(hook, store, 0, newest);
            }
        }
    }

    boolean anyAwakeTakes(Class<?> component, Object[] arguments) {
        return of(component).stream().anyMatch(hook -> hook.role().step() == Step.AWAKE && takes(hook, arguments));
    }

    /** Calls the systems of a step for one component, for as long as it is there. */
    void fire(Step step, Slot slot, Object[] arguments) {
        for (Hook<Role.ComponentStep> hook : of(slot.store.type)) {
            Object component = slot.component;
            boolean takesNone = hook.role().arguments().isEmpty();
            if (component != null && hook.role().step() == step && (takesNone || takes(hook, arguments))) {
                var all = new Object[hook.method().getParameterCount()];
                int at = hook.role().takesEntity() ? 1 : 0;
                all[0] = slot.entity;
                all[at] = component;
                System.arraycopy(arguments, 0, all, at + 1, all.length - at - 1);
                calls.run(hook.site(), () -> hook.invoke(all));
            }
        }
    }

    /** Calls a system for each component whose serial is above {@code after} and at most {@code upTo}. */
    private void sweep(Hook<Role.ComponentStep> hook, Store store, long after, long upTo) {
        int from = after == 0 ? 0 : store.indexAfter(after);
        int to = store.indexAfter(upTo);
        if (from < to) {
            calls.run(hook.site(), () -> walk(hook, store.slots, from, to));
        }
    }

    /** The hot loop. One array serves every call, so nothing is allocated for a component. */
    private static void walk(Hook<Role.ComponentStep> hook, List<Slot> slots, int from, int to) {
        Owner owner = hook.site().owner();
        var arguments = new Object[hook.method().getParameterCount()];
        int at = arguments.length - 1;
        for (int i = from; i < to && owner.callable(); i++) {
            Slot slot = slots.get(i);
            Object component = slot.component;
            if (component != null) {
                arguments[0] = slot.entity;
                arguments[at] = component;
                try {
                    hook.invoke(arguments);
                } catch (Throwable e) {
                    hook.site().failed(e);
                }
            }
        }
    }

    private void markStarted(Hook<Role.ComponentStep> hook, long newest) {
        Store store = stores.find(hook.role().component());
        if (store != null && hook.site().owner().callable()) {
            store.started.put(hook.part().origin(), newest);
        }
    }

    private static boolean takes(Hook<Role.ComponentStep> hook, Object[] arguments) {
        List<Class<?>> types = hook.role().arguments();
        return types.size() == arguments.length
                && IntStream.range(0, arguments.length)
                        .allMatch(i -> types.get(i).isInstance(arguments[i]));
    }

    private List<Hook<Role.ComponentStep>> at(Step step) {
        return byStep.get().getOrDefault(step, List.of());
    }

    private List<Hook<Role.ComponentStep>> of(Class<?> component) {
        return byComponent.get().getOrDefault(component, List.of());
    }
}
