package dev.lamella.core.loading.layer;

import dev.lamella.api.ModEntry;
import dev.lamella.core.loading.content.JarModule;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Provides the modules that every mod can read: the JDK, the API, SLF4J and what the host shares. */
public final class SharedModules {

    private final List<Module> hostModules;
    private final List<HostPackages> hostPackages;
    private boolean found;

    private final Map<String, Module> byName = new HashMap<>();
    /** The module in which each package's classes really are. */
    private final Map<String, Module> byPackage = new HashMap<>(2048);

    private final Set<Module> jdk = new HashSet<>();
    private final Set<Module> others = new LinkedHashSet<>();
    private final List<ModuleLayer> layers = new ArrayList<>();
    private final Set<String> namesInLayers = new HashSet<>();
    /** The shared classes that any mod has used. Most mods ask for the same few. */
    private final Map<String, Class<?>> linked = new ConcurrentHashMap<>();

    public SharedModules(List<Module> hostModules, List<HostPackages> hostPackages) {
        this.hostModules = List.copyOf(hostModules);
        this.hostPackages = List.copyOf(hostPackages);
    }

    /** Finds the modules, once, before the first layer is built. A start does it on another core while it reads the mods. */
    public synchronized void find() {
        if (found) {
            return;
        }
        for (ResolvedModule resolved : ModuleLayer.boot().configuration().modules()) {
            if (isJdkName(resolved.name()) && isInImage(resolved)) {
                Module module = ModuleLayer.boot().findModule(resolved.name()).orElseThrow();
                jdk.add(module);
                byName.put(module.getName(), module);
                for (String name : module.getPackages()) {
                    byPackage.put(name, module);
                }
            }
        }
        List<HostPackages> standIns = new ArrayList<>(hostPackages);
        shareOwn(ModEntry.class, Set.of(ModEntry.class.getPackageName()), standIns);
        shareOwn(Logger.class, Set.of("org.slf4j", "org.slf4j.event", "org.slf4j.helpers", "org.slf4j.spi"), standIns);
        for (Module module : hostModules) {
            share(module);
        }
        layers.add(0, standIns.isEmpty() ? ModuleLayer.boot() : standIn(standIns));
        for (Deque<ModuleLayer> rest = new ArrayDeque<>(layers);
                !rest.isEmpty();
                rest.addAll(rest.remove().parents())) {
            for (Module module : rest.element().modules()) {
                namesInLayers.add(module.getName());
            }
        }
        found = true;
    }

    static boolean isJdkName(String module) {
        return module.startsWith("java.") || module.startsWith("jdk.");
    }

    private static boolean isInImage(ResolvedModule module) {
        Optional<URI> location = module.reference().location();
        return location.isPresent() && "jrt".equals(location.get().getScheme());
    }

    /** The API and SLF4J are modules named after their main package, unless the host runs on the class path. */
    private void shareOwn(Class<?> member, Set<String> packages, List<HostPackages> standIns) {
        Module module = member.getModule();
        if (member.getPackageName().equals(module.getName())) {
            share(module);
        } else {
            standIns.add(new HostPackages(member.getPackageName(), member.getClassLoader(), packages, Map.of()));
        }
    }

    private void share(Module module) {
        if (byName.putIfAbsent(module.getName(), module) != null) {
            return;
        }
        others.add(module);
        ModuleLayer layer = module.getLayer();
        if (layer != ModuleLayer.boot() && !layers.contains(layer)) {
            layers.add(layer);
        }
        for (String name : module.getPackages()) {
            if (module.getDescriptor().isAutomatic() || DescriptorFactory.exports(module.getDescriptor(), name, "")) {
                byPackage.putIfAbsent(name, module);
            }
        }
        for (Module implied : DescriptorFactory.impliedBy(module)) {
            share(implied);
        }
    }

    private ModuleLayer standIn(List<HostPackages> standIns) {
        var finder = new LayerModules();
        Map<String, Module> claimed = new HashMap<>();
        for (HostPackages packages : standIns) {
            // One package may come from one module only.
            Set<String> unclaimed = new HashSet<>(packages.packages());
            unclaimed.removeAll(byPackage.keySet());
            unclaimed.removeAll(claimed.keySet());
            finder.addStandIn(packages.name(), unclaimed);
            for (String jar : packages.jars().values()) {
                if (JarModule.isLegalName(jar)
                        && !byName.containsKey(jar)
                        && finder.find(jar).isEmpty()) {
                    finder.addStandIn(jar, Set.of());
                }
            }
            Module real = packages.loader().getUnnamedModule();
            others.add(real);
            for (String name : unclaimed) {
                claimed.put(name, real);
            }
        }
        ModuleLayer layer = finder.define(List.of(ModuleLayer.boot()), null).layer();
        byPackage.putAll(claimed);
        for (Module module : layer.modules()) {
            byName.put(module.getName(), module);
        }
        return layer;
    }

    /** The layers that the shared modules are in, which are parents of every mod's. */
    List<ModuleLayer> layers() {
        return layers;
    }

    /** Whether those layers have a module of that name, shared or not. */
    boolean hasInLayers(String name) {
        return namesInLayers.contains(name);
    }

    @Nullable
    Module named(String name) {
        return byName.get(name);
    }

    @Nullable
    Module owning(String packageName) {
        return byPackage.get(packageName);
    }

    /** Whether the host shares a package, beside those that every runtime does. */
    public boolean isHosts(String packageName) {
        Module owner = byPackage.get(packageName);
        return owner != null
                && !jdk.contains(owner)
                && !packageName.startsWith("org.slf4j")
                && !packageName.equals(ModEntry.class.getPackageName());
    }

    /** The resources of that name in the jars that the host shares whole. */
    List<URL> resourcesOfJars(String name) {
        List<URL> found = new ArrayList<>();
        for (HostPackages packages : hostPackages) {
            found.addAll(packages.resources(name));
        }
        return found;
    }

    Set<Module> jdk() {
        return jdk;
    }

    /** The shared modules outside the JDK. */
    Set<Module> others() {
        return others;
    }

    @Nullable
    Class<?> load(Module module, String className) {
        Class<?> type = linked.get(className);
        if (type == null) {
            try {
                type = Class.forName(className, false, module.getClassLoader());
            } catch (ClassNotFoundException e) {
                return null;
            }
            JdkInitializer.initialize(className);
            linked.put(className, type);
        }
        return type;
    }

    /**
     * Whether any mod has ever used a class of the JDK. This allows skipping the clean-up of registries that no mod
     * touches.
     */
    public boolean isUsed(String className) {
        return linked.containsKey(className);
    }
}
