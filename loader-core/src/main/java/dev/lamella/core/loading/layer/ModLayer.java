package dev.lamella.core.loading.layer;

import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.BadInput;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Opens;
import java.lang.module.ResolutionException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One mod's layer and class loader. The entry jar is the layer's named module. All of {@code lib/} lies in the loader's
 * unnamed module, as on a class path: that is where every library is known to work, whatever its name, its packages or
 * the services that it loads.
 */
public final class ModLayer {
    private static final Module RUNTIME = ModLayer.class.getModule();

    private final Snapshot snapshot;
    private final List<ModLayer> bound;
    private final SharedModules shared;
    private final ModClassLoader loader;
    private final ModuleLayer.Controller controller;
    private final Module module;
    private final List<ExportedPackages> exports = new ArrayList<>();
    private final List<String> absentModules;
    private @Nullable SharedLibraries sharedLibraries;

    /**
     * Resolves and defines the layer, which runs none of the mod's code.
     *
     * @param loaderName distinguishes this load's frames from those of other loads in a stack trace
     */
    public ModLayer(
            Snapshot snapshot,
            List<ModLayer> bound,
            SharedModules shared,
            @Nullable ClassLoader managerLibraries,
            ModuleOwners owners,
            @Nullable TempCopies tempCopies,
            String loaderName)
            throws BadInput {
        this.snapshot = snapshot;
        this.bound = bound;
        this.shared = shared;
        var imports = new Imports(snapshot, bound, shared);
        var requirements = new RequiresResolver(snapshot, bound, imports);
        ModuleDescriptor own =
                snapshot.entry() == null ? null : snapshot.entry().descriptor();
        if (own != null) {
            requirements.resolve(own, shared, owners);
        }
        absentModules = requirements.absent;
        loader = new ModClassLoader(loaderName, this, shared, imports, managerLibraries, tempCopies);
        try {
            LayerModules modules = new DescriptorFactory(snapshot, shared, imports, requirements.resolved).modules();
            controller = modules.define(parents(bound, shared), loader);
        } catch (ResolutionException | FindException | LayerInstantiationException | IllegalArgumentException e) {
            throw new BadInput(snapshot.candidate().label() + " does not resolve as a module: " + e.getMessage()
                    + ". Mend its module-info.java or its packages.");
        }
        module = controller.layer().findModule(snapshot.moduleName()).orElseThrow();
        connect(shared, imports, own == null);
        collectExports(own, requirements);
    }

    /**
     * Returns the parent layers. For each required module, the resolver searches the parents in order, depth first.
     * With the shared layers first, it finds the JDK without walking every ancestor. But it must not find a module
     * there that has the same name as the module of a bound mod.
     */
    private static List<ModuleLayer> parents(List<ModLayer> bound, SharedModules shared) {
        List<ModuleLayer> parents = new ArrayList<>();
        boolean hasNameClash = false;
        for (ModLayer other : bound) {
            parents.add(other.layer());
            hasNameClash |= shared.hasInLayers(other.module.getName());
        }
        parents.addAll(hasNameClash ? parents.size() : 0, shared.layers());
        return parents;
    }

    private void connect(SharedModules shared, Imports imports, boolean synthesized) {
        if (synthesized) {
            for (Module other : shared.jdk()) {
                read(other);
            }
        }
        for (Module other : shared.others()) {
            read(other);
        }
        for (ExportedPackages export : imports.all) {
            read(export.kind() == ExportedPackages.Kind.LIBRARY ? export.from().unnamed() : export.from().module);
            if (export.kind() == ExportedPackages.Kind.PLAIN) {
                read(export.from().unnamed());
            }
        }
        for (ModLayer other : loader.modsOnClassPath()) {
            read(other.module);
            read(other.unnamed());
        }
        for (SharedLibraries libraries : imports.libraries) {
            open(libraries.from.unnamed());
        }
        for (ModLayer other : bound) {
            other.honourQualifiedClauses(module);
        }
        JarModule entry = snapshot.entry();
        if (!imports.libs.isEmpty()
                || (entry != null
                        && !module.getPackages().containsAll(entry.content().packages()))) {
            read(unnamed());
            open(unnamed());
        }
    }

    /** The JDK looks for the targets of {@code exports p to m} only in a module's own layer and its parents. */
    private void honourQualifiedClauses(Module dependent) {
        for (String name : packagesExportedTo(dependent.getName())) {
            controller.addExports(module, name, dependent);
        }
        for (Opens opens : module.getDescriptor().opens()) {
            if (opens.targets().contains(dependent.getName())) {
                controller.addOpens(module, opens.source(), dependent);
            }
        }
    }

    private void collectExports(@Nullable ModuleDescriptor own, RequiresResolver requirements) {
        Set<String> exported = new HashSet<>();
        for (Exports clause : module.getDescriptor().exports()) {

            if (!clause.isQualified()) {
                exported.add(clause.source());
            }
        }
        if (own == null && snapshot.entry() != null) {
            exported.addAll(snapshot.entry().content().packages());
        }
        exports.add(new ExportedPackages(
                module.getName(),
                own == null ? ExportedPackages.Kind.PLAIN : ExportedPackages.Kind.EXPORTS,
                this,
                exported));
        for (ExportedPackages export : requirements.reexported) {
            if (!exports.contains(export)) {
                exports.add(export);
            }
        }
        sharedLibraries = requirements.sharedLibs.isEmpty() ? null : new SharedLibraries(this, requirements.sharedLibs);
        for (JarModule lib : requirements.sharedLibs) {
            ModuleDescriptor descriptor = lib.descriptor();
            Set<String> packages = lib.content().packages().stream()
                    .filter(name -> descriptor == null || DescriptorFactory.exports(descriptor, name, ""))
                    .collect(Collectors.toSet());
            exports.add(
                    new ExportedPackages(String.valueOf(lib.name()), ExportedPackages.Kind.LIBRARY, this, packages));
        }
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public ModuleLayer layer() {
        return controller.layer();
    }

    public ModClassLoader loader() {
        return loader;
    }

    public Module module() {
        return module;
    }

    /** The layers of the mods that this one is bound to. */
    public List<ModLayer> bound() {
        return bound;
    }

    /** The layers of all the mods that it is bound to, directly or not, the nearest first. */
    public Set<ModLayer> ancestors() {
        Set<ModLayer> reached = new LinkedHashSet<>();
        for (Deque<ModLayer> rest = new ArrayDeque<>(bound); !rest.isEmpty(); ) {
            ModLayer next = rest.remove();
            if (reached.add(next)) {
                rest.addAll(next.bound);
            }
        }
        return reached;
    }

    /** Returns the modules that it declares with {@code requires static} and that are absent. */
    public List<String> absentModules() {
        return absentModules;
    }

    /** What this mod gives to the mods bound to it; the first is its own module. */
    List<ExportedPackages> exports() {
        return exports;
    }

    SharedLibraries sharedLibraries() {
        return Objects.requireNonNull(sharedLibraries);
    }

    List<String> packagesExportedTo(String reader) {
        List<String> packages = new ArrayList<>();
        for (Exports clause : module.getDescriptor().exports()) {
            if (clause.targets().contains(reader)) {
                packages.add(clause.source());
            }
        }
        return packages;
    }

    private Module unnamed() {
        return loader.getUnnamedModule();
    }

    void read(Module other) {
        if (!module.canRead(other)) {
            controller.addReads(module, other);
        }
    }

    private void open(Module to) {
        for (String name : module.getPackages()) {
            controller.addOpens(module, name, to);
        }
    }

    /** Lets a framework or a manager, and its libraries, reflect on this mod. These edges keep nothing in memory. */
    public void openTo(ModLayer framework) {
        open(framework.module);
        open(framework.unnamed());
        framework.read(module);
        framework.read(unnamed());
    }

    /** Lets a manager or an extender of the host's reflect on this mod, and the frameworks that the host shares. */
    public void openToHost(Module caller) {
        open(caller);
        shared.others().forEach(this::open);
    }

    /** A warning for each library that has a package which the host shares, so that the host's classes come first. */
    public List<String> hiddenLibraries() {
        List<String> warnings = new ArrayList<>();
        for (ModContent lib : snapshot.libs()) {
            for (String name : new TreeSet<>(lib.packages())) {
                if (shared.isHosts(name)) {
                    warnings.add(
                            lib.label() + " has the package " + name
                                    + ", which the host shares, so the host's version is used. Leave the jar out, as with the scope provided.");
                    break;
                }
            }
        }
        return warnings;
    }

    /** Lets the runtime reflect on a class of any mod. */
    public static void openToRuntime(Class<?> type) {
        if (type.getClassLoader() instanceof ModClassLoader loader && type.getModule() == loader.layer().module) {
            loader.layer().controller.addOpens(type.getModule(), type.getPackageName(), RUNTIME);
        }
    }

    /** Lets another module use a public class of any mod. */
    public static void export(Class<?> type, Module user) {
        if (type.getClassLoader() instanceof ModClassLoader loader && type.getModule() == loader.layer().module) {
            loader.layer().controller.addExports(type.getModule(), type.getPackageName(), user);
        }
    }

    /** A class that the mod may read; {@code null} if it is not there, as an absent optional mod's is not. */
    public @Nullable Class<?> visibleClass(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            return null;
        }
    }

    /** Makes a provider as {@link ServiceLoader} would, which here would also search every parent layer. */
    public <T> T instantiate(Class<T> service, String className) throws Exception {
        Class<?> type = Class.forName(className, false, loader);
        openToRuntime(type);
        try {
            Method factory = providerMethod(type);
            if (factory != null) {
                factory.setAccessible(true);
                return service.cast(factory.invoke(null));
            }
            Constructor<? extends T> constructor = type.asSubclass(service).getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception exception ? exception : e;
        }
    }

    private static @Nullable Method providerMethod(Class<?> type) {
        Method[] methods;
        try {
            methods = type.getDeclaredMethods();
        } catch (NoClassDefFoundError e) {
            // A method mentions a class of an absent optional mod, which is no fault until that method is called.
            return null;
        }
        for (Method method : methods) {
            boolean isFactory = Modifier.isStatic(method.getModifiers()) && Modifier.isPublic(method.getModifiers());
            if (isFactory && method.getName().equals("provider") && method.getParameterCount() == 0) {
                return method;
            }
        }
        return null;
    }
}
