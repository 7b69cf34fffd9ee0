package dev.lamella.js;

import com.oracle.js.parser.ir.Module.ModuleRequest;
import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.AbstractModuleRecord;
import com.oracle.truffle.js.runtime.objects.JSModuleLoader;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import dev.lamella.api.Registration;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The things for which GraalJS has no public API. No other class uses its internals. */
final class GraalInternals {
    private final JSRealm realm;

    /** An ES module, by a name that is unique within a script. Its text is asked for once. */
    record EsModule(String name, Supplier<String> text) {}

    /** The context must be entered. */
    GraalInternals() {
        realm = JavaScriptLanguage.getCurrentJSRealm();
    }

    /** Has {@code resolver} answer each import, given the importer's name and the specifier. A file system is not told the importer. */
    void resolveImportsWith(BiFunction<String, String, EsModule> resolver) {
        Map<String, AbstractModuleRecord> loaded = new HashMap<>();
        JSModuleLoader loader = new JSModuleLoader() {
            @Override
            public AbstractModuleRecord resolveImportedModule(
                    @Nullable ScriptOrModule importer, ModuleRequest request) {
                EsModule module = resolver.apply(
                        importer == null ? "" : importer.getSource().getName(),
                        request.specifier().toJavaStringUncached());
                AbstractModuleRecord record = loaded.get(module.name());
                if (record == null) {
                    Source source = Source.newBuilder(
                                    JavaScriptLanguage.ID, module.text().get(), module.name())
                            .mimeType(JavaScriptLanguage.MODULE_MIME_TYPE)
                            .cached(false)
                            .build();
                    record =
                            new JSModuleRecord(realm.getContext().getEvaluator().envParseModule(realm, source), this);
                    loaded.put(module.name(), record);
                }
                return record;
            }

            /** For a module that the engine has parsed or run itself, which nothing imports. */
            @Override
            public AbstractModuleRecord addLoadedModule(ModuleRequest request, AbstractModuleRecord record) {
                return record;
            }
        };
        try {
            Field field = JSRealm.class.getDeclaredField("moduleLoader");
            field.setAccessible(true);
            field.set(realm, loader);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This GraalJS is not the one that js-engine was built for.", e);
        }
    }

    /** Runs an action on a thread that is in the script, and tells it the place. No {@code catch} or {@code finally} sees what it throws, and pending promise jobs are dropped. */
    void runAtNextSafepoint(Thread thread, Consumer<Optional<String>> action) {
        var unused = realm.getEnv().submitThreadLocal(new Thread[] {thread}, new ThreadLocalAction(true, false) {
            @Override
            protected void perform(ThreadLocalAction.Access access) {
                // Most safepoints lie in the engine's own scripts, so the place is that of the nearest caller outside
                // them.
                action.accept(placeOf(access.getLocation())
                        .or(() -> Optional.ofNullable(Truffle.getRuntime()
                                .iterateFrames(
                                        frame -> placeOf(frame.getCallNode()).orElse(null)))));
            }
        });
    }

    private static Optional<String> placeOf(@Nullable Node node) {
        return Optional.ofNullable(node)
                .map(Node::getEncapsulatingSourceSection)
                .filter(at -> at.isAvailable() && !at.getSource().isInternal())
                .map(at -> at.getSource().getName() + ":" + at.getStartLine() + ":" + at.getStartColumn());
    }

    /** Keeps promise jobs from running until the result is closed. */
    Registration holdJobs() {
        realm.getAgent().interopBoundaryEnter();
        return realm.getAgent()::interopBoundaryExit;
    }

    /** What makes an import fail with the value of that global, as if the script had thrown it. */
    RuntimeException throwing(String global) {
        return JSRuntime.getException(JSObject.get(realm.getGlobalObject(), Strings.fromJavaString(global)));
    }

    /**
     * Graal runs promise jobs only when no call of any thread is open. This takes the open calls out of its count, so that the
     * script's promises go on while this thread waits, and returns what puts them back.
     */
    Runnable setCallsAside() {
        JSAgent agent = realm.getAgent();
        agent.interopBoundaryEnter();
        int open = 0;
        while (!agent.interopBoundaryExit()) {
            open++;
        }
        int calls = open;
        return () -> IntStream.range(0, calls).forEach(call -> agent.interopBoundaryEnter());
    }
}
