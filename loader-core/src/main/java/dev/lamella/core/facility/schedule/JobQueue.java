package dev.lamella.core.facility.schedule;

import dev.lamella.api.Jobs;
import dev.lamella.api.Registration;
import dev.lamella.core.facility.keep.KeptState;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** The jobs of one name. They lie in the mod's kept state, and each has a task while the mod is enabled. */
final class JobQueue<T> extends ScopedRegistration implements Jobs<T> {
    private final ModScheduler scheduler;
    private final KeptState kept;
    private final String name;
    private final Set<String> takenNames;
    private final Class<T> type;
    private final Consumer<? super T> handler;
    /** By a rising number: the {@link System#nanoTime} at which a job is due, and the job. A mod can keep no class of the runtime's. */
    private final ConcurrentSkipListMap<Long, List<Object>> jobs;

    private final Map<Long, Registration> tasks = new HashMap<>();
    private long lastNumber;
    private volatile boolean ended;

    JobQueue(
            Scope scope,
            ModScheduler scheduler,
            KeptState kept,
            String name,
            Set<String> takenNames,
            Class<T> type,
            Consumer<? super T> handler) {
        super(scope);
        this.scheduler = scheduler;
        this.kept = kept;
        this.name = "jobs " + Objects.requireNonNull(name, "name");
        this.takenNames = takenNames;
        this.type = type;
        this.handler = Objects.requireNonNull(handler, "handler");
        this.jobs = kept.keep(this.name, new ConcurrentSkipListMap<>());
        this.lastNumber = jobs.isEmpty() ? 0 : jobs.lastKey();
        if (!jobs.values().stream().allMatch(job -> type.isInstance(job.get(1)))) {
            throw new IllegalArgumentException("Among the " + this.name + " is one that is no " + type.getName()
                    + ". Keep the old class and its handler until those have run, and give the new jobs another name.");
        }
    }

    @Override
    public void after(Duration delay, T job) {
        List<Object> entry = List.of(System.nanoTime() + ModScheduler.delayNanos(delay), type.cast(job));
        kept.requireData(name, job);
        long number;
        // The kept state is read once the mod is disabled, so a job is either in it by then, or refused.
        synchronized (scope) {
            scope.requireRunning("job");
            number = ++lastNumber;
            jobs.put(number, entry);
        }
        plan(number, entry);
    }

    private synchronized void plan(long number, List<Object> entry) {
        if (scope.gate().isOpen() && !ended && !tasks.containsKey(number) && jobs.containsKey(number)) {
            long delay = Math.max(0, (Long) entry.get(0) - System.nanoTime());
            tasks.put(number, scope.add(new Task(scope, scheduler, Task.Kind.JOB, delay, () -> run(number))));
        }
    }

    private void run(long number) {
        List<Object> entry;
        synchronized (this) {
            tasks.remove(number);
            entry = jobs.remove(number);
        }
        if (entry != null) {
            handler.accept(type.cast(entry.get(1)));
        }
    }

    @Override
    public boolean cancel(T job) {
        boolean found = false;
        for (Map.Entry<Long, List<Object>> each : jobs.entrySet()) {
            if (job.equals(each.getValue().get(1)) && jobs.remove(each.getKey()) != null) {
                found = true;
                cancelTask(each.getKey());
            }
        }
        return found;
    }

    private synchronized void cancelTask(long number) {
        Registration task = tasks.remove(number);
        if (task != null) {
            task.close();
        }
    }

    @Override
    public List<T> pending() {
        return jobs.values().stream().map(job -> type.cast(job.get(1))).toList();
    }

    @Override
    public String describe() {
        return name;
    }

    @Override
    protected void attach() {
        if (!takenNames.add(name)) {
            throw new IllegalArgumentException("The " + name + " have a handler already.");
        }
    }

    @Override
    public synchronized void gateChanged(Caller caller) {
        if (scope.gate().isOpen()) {
            jobs.forEach(this::plan);
        } else {
            tasks.clear();
        }
    }

    @Override
    protected void detach(Caller caller) {
        ended = true;
        takenNames.remove(name);
    }
}
