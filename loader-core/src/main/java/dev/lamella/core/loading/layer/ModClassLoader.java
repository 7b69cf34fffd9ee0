package dev.lamella.core.loading.layer;

import static java.util.jar.Attributes.Name.IMPLEMENTATION_TITLE;
import static java.util.jar.Attributes.Name.IMPLEMENTATION_VENDOR;
import static java.util.jar.Attributes.Name.IMPLEMENTATION_VERSION;
import static java.util.jar.Attributes.Name.SPECIFICATION_TITLE;
import static java.util.jar.Attributes.Name.SPECIFICATION_VENDOR;
import static java.util.jar.Attributes.Name.SPECIFICATION_VERSION;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModFormat;
import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.home.TempCopies;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * The class loader of one mod. It finds exactly what the mod may read: the shared modules, what its dependencies
 * export, its own jars, the plain mods that it is bound to, the rest of the libraries that those share, the libraries of its manager, and last the boot class path.
 *
 * <p>Its parent is the application loader, because the JDK looks there for providers such as the random generators. No
 * class or resource is ever asked of that parent.
 */
public final class ModClassLoader extends ClassLoader implements ModContext.Source {
    static {
        registerAsParallelCapable();
    }

    /** Changes class files before they are defined. What it makes of one may use the public classes of its own package. */
    public interface ClassAdapter {
        /** Returns the same array if the class needs no change. */
        byte[] adapt(byte[] classFile);
    }

    private final ModLayer layer;
    private final SharedModules shared;
    private final Imports imports;
    private final List<ModContent> contents;
    private final Map<ModContent, ProtectionDomain> domains = new ConcurrentHashMap<>();
    private final LibraryResources resources;
    private final @Nullable OpenClassPath classPath;
    private final @Nullable ManagerLibraries managerLibraries;
    /** The classes that it has defined from the mod's jars. */
    private final List<Class<?>> defined = Collections.synchronizedList(new ArrayList<>());

    private volatile @Nullable ModContext context;
    private volatile @Nullable ClassAdapter adapter;
    /** The adapter's class, once it has changed one of the mod's. */
    private volatile @Nullable Class<?> adapterInUse;

    ModClassLoader(
            String name,
            ModLayer layer,
            SharedModules shared,
            Imports imports,
            @Nullable ClassLoader managerLibraries,
            @Nullable TempCopies tempCopies) {
        super(name, getSystemClassLoader());
        this.layer = layer;
        this.shared = shared;
        this.imports = imports;
        this.contents = layer.snapshot().entryAnd(imports.libs);
        Optional<ModFormat.ClassPath> rules =
                layer.snapshot().candidate().layout().classPath();
        this.classPath = rules.isPresent() ? new OpenClassPath(rules.get(), layer.ancestors()) : null;
        this.managerLibraries =
                managerLibraries == null ? null : new ManagerLibraries(managerLibraries, this::hasFromMods);
        this.resources = new LibraryResources(layer.snapshot(), imports.libs, tempCopies);
    }

    public ModLayer layer() {
        return layer;
    }

    public LibraryResources resources() {
        return resources;
    }

    public void belongTo(ModContext mod) {
        context = mod;
    }

    public void adaptWith(ClassAdapter adapter) {
        this.adapter = adapter;
    }

    public @Nullable ClassAdapter adapter() {
        return adapter;
    }

    /** Whether a loader is this one, or one that the mod has made under it. */
    public boolean isOrIsParentOf(@Nullable ClassLoader other) {
        return other != null && (other == this || isOrIsParentOf(other.getParent()));
    }

    @Override
    public ModContext context() {
        return Objects.requireNonNull(context, "the mod has not begun to load");
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> type = lookUp(name);
        if (type == null) {
            throw new ClassNotFoundException(name);
        }
        return type;
    }

    private @Nullable Class<?> lookUp(String name) {
        if (name.indexOf('/') >= 0) {
            return null;
        }
        String packageName = ModContent.packageOfClass(name);
        Class<?> adapting = adapterInUse;
        Module owner = adapting != null && packageName.equals(adapting.getPackageName())
                ? adapting.getModule()
                : shared.owning(packageName);
        Class<?> type = owner == null ? null : shared.load(owner, name);
        type = type == null && classPath != null && classPath.isHostFirst(packageName) ? classPath.ofHost(name) : type;
        if (type != null) {
            // Classes shaded into a modular jar use more of the JDK than its module-info requires.
            layer.read(type.getModule());
            return type;
        }
        ExportedPackages export = imports.exported.get(packageName);
        type = export == null ? null : export.from().loader().lookUp(name);
        type = type != null ? type : findOwn(name);
        for (int i = 0; type == null && i < imports.plain.size(); i++) {
            ExportedPackages plain = imports.plain.get(i);
            type = plain.packages().contains(packageName)
                    ? plain.from().loader().findOwn(name)
                    : null;
        }
        for (SharedLibraries libraries : type == null ? imports.libraries : Set.<SharedLibraries>of()) {
            type = type == null && libraries.has(name) ? libraries.from.loader().findOwn(name) : type;
        }
        type = type == null && classPath != null ? lookUpOn(classPath, name) : type;
        if (type != null) {
            return type;
        }
        type = managerLibraries == null ? null : managerLibraries.load(name);
        type = type != null ? type : onBootPath(name);
        if (type != null) {
            layer.read(type.getModule());
        }
        return type;
    }

    /** A class that has been added to the boot class path, as a Java agent does with those that its instrumented code calls. */
    public static @Nullable Class<?> onBootPath(String name) {
        try {
            Class<?> type = Class.forName(name, false, null);
            return type.getModule().isNamed() ? null : type;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    private boolean hasFromMods(String packageName) {
        return sourcesOf(packageName).stream().anyMatch(source -> source.layer() != null);
    }

    List<ModLayer> modsOnClassPath() {
        return classPath == null ? List.of() : classPath.mods;
    }

    private @Nullable Class<?> lookUpOn(OpenClassPath classPath, String name) {
        Class<?> type = null;
        for (ModLayer mod : classPath.mods) {
            type = type != null ? type : mod.loader().findOwn(name);
        }
        type = type != null ? type : classPath.ofHost(name);
        if (type != null) {
            layer.read(type.getModule());
        }
        return type;
    }

    /** Where {@link #lookUp} looks for the classes of a package, in its order. The two must change together. */
    public List<ClassSource> sourcesOf(String packageName) {
        List<ClassSource> sources = new ArrayList<>();
        Module owner = shared.owning(packageName);
        if (owner != null) {
            sources.add(new ClassSource(owner, null, null));
        }
        if (classPath != null && classPath.isHostFirst(packageName)) {
            sources.add(new ClassSource(classPath.host(), null, null));
        }
        ExportedPackages offer = imports.exported.get(packageName);
        if (offer != null) {
            sources.addAll(offer.from().loader().sourcesOf(packageName));
        }
        addOwnSources(sources, packageName);
        for (ExportedPackages plain : imports.plain) {
            if (plain.packages().contains(packageName)) {
                plain.from().loader().addOwnSources(sources, packageName);
            }
        }
        for (SharedLibraries libraries : imports.libraries) {
            if (libraries.hasPackage(packageName)) {
                libraries.from.loader().addOwnSources(sources, packageName);
            }
        }
        if (classPath != null) {
            classPath.mods.forEach(mod -> mod.loader().addOwnSources(sources, packageName));
            if (classPath.hostHas(packageName)) {
                sources.add(new ClassSource(classPath.host(), null, null));
            }
        }
        if (managerLibraries != null && sources.isEmpty()) {
            sources.add(new ClassSource(managerLibraries.loader().getUnnamedModule(), null, null));
        }
        return sources;
    }

    private void addOwnSources(List<ClassSource> sources, String packageName) {
        Module module = layer.module().getPackages().contains(packageName) ? layer.module() : getUnnamedModule();
        for (ModContent content : contents) {
            if (content.packages().contains(packageName)) {
                sources.add(new ClassSource(module, layer, content));
            }
        }
    }

    @Override
    protected @Nullable Class<?> findClass(@Nullable String module, String name) {
        return findOwn(name);
    }

    private @Nullable Class<?> findOwn(String name) {
        String file = ModContent.fileOfClass(name);
        for (ModContent content : contents) {
            if (content.has(file)) {
                synchronized (getClassLoadingLock(name)) {
                    Class<?> loaded = findLoadedClass(name);
                    return loaded != null ? loaded : define(name, content, file);
                }
            }
        }
        return null;
    }

    private Class<?> define(String name, ModContent content, String file) {
        byte[] bytes;
        try {
            bytes = content.read(file);
        } catch (IOException e) {
            throw new ClassFormatError(content.damaged(e).getMessage());
        }
        String packageName = ModContent.packageOfClass(name);
        Manifest manifest = content.jarManifest();
        if (manifest != null && getDefinedPackage(packageName) == null && !losesAnnotations(packageName, content)) {
            describePackage(packageName, manifest);
        }
        ProtectionDomain domain = domains.get(content);
        if (domain == null) {
            // On Java 17 a new thread keeps the protection domains that are on its creator's stack, so a domain must
            // not refer to this loader.
            domain = new ProtectionDomain(new CodeSource(content.location(), (CodeSigner[]) null), null);
            domains.put(content, domain);
        }
        byte[] adapted = adapt(bytes);
        Class<?> type = defineClass(name, adapted, 0, adapted.length, domain);
        defined.add(type);
        return type;
    }

    /** How many classes it has defined from the mod's jars. */
    public int classCount() {
        return defined.size();
    }

    /** The classes that it has defined from the mod's jars, in that order. */
    public List<Class<?>> definedClasses() {
        return List.copyOf(defined);
    }

    /**
     * Loads and links those of its classes that an earlier version has loaded, so that the mod starts sooner. This runs none of the mod's
     * code, since it initialises no class.
     */
    public void prepareLike(ModClassLoader earlier) {
        for (Class<?> old : earlier.definedClasses()) {
            try {
                Class<?> type = findLoadedClass(old.getName());
                type = type != null ? type : lookUp(old.getName());
                if (type != null) {
                    // The JVM links a class before it lists its members.
                    var unused = type.getDeclaredConstructors();
                }
            } catch (LinkageError | SecurityException e) {
                // The mod gets the same error if it uses the class.
            }
        }
    }

    private byte[] adapt(byte[] bytes) {
        ClassAdapter known = adapter;
        byte[] adapted = known == null ? bytes : known.adapt(bytes);
        if (known != null && adapted != bytes && adapterInUse == null) {
            Class<?> type = known.getClass();
            type.getModule()
                    .addExports(type.getPackageName(), layer.module())
                    .addExports(type.getPackageName(), getUnnamedModule());
            adapterInUse = type;
        }
        return adapted;
    }

    /** The JDK puts a package that has a version into the unnamed module, and looks for its annotations only there. */
    private boolean losesAnnotations(String packageName, ModContent content) {
        return layer.module().getPackages().contains(packageName) && ClassFile.annotatesPackage(content, packageName);
    }

    /** A package in a named module has a version only if it is defined before its first class. */
    private void describePackage(String name, Manifest manifest) {
        var attributes = new Attributes(manifest.getMainAttributes());
        attributes.putAll(manifest.getEntries().getOrDefault(name.replace('.', '/') + "/", new Attributes()));
        try {
            definePackage(
                    name,
                    attributes.getValue(SPECIFICATION_TITLE),
                    attributes.getValue(SPECIFICATION_VERSION),
                    attributes.getValue(SPECIFICATION_VENDOR),
                    attributes.getValue(IMPLEMENTATION_TITLE),
                    attributes.getValue(IMPLEMENTATION_VERSION),
                    attributes.getValue(IMPLEMENTATION_VENDOR),
                    null);
        } catch (IllegalArgumentException e) {
            // Another thread has just defined it.
        }
    }

    /** Lets the runtime make a call as code in {@code lib/} would, for the parts of the JDK that look at their caller. */
    public MethodHandles.Lookup unnamedLookup() throws IOException, ReflectiveOperationException {
        return (MethodHandles.Lookup)
                ((Supplier<?>) inject(UnnamedLookup.class).getConstructor().newInstance()).get();
    }

    private Class<?> inject(Class<?> original) throws IOException {
        String name = original.getName();
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            try (InputStream in =
                    Objects.requireNonNull(original.getResourceAsStream("/" + ModContent.fileOfClass(name)))) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length, new ProtectionDomain(null, null));
            }
        }
    }

    /** Whether the class has been loaded through this loader. */
    public boolean hasLoaded(String name) {
        return findLoadedClass(name) != null;
    }

    @Override
    public @Nullable URL getResource(String name) {
        List<URL> found = resources(name, true);
        // As on a class path, only a folder of classes has a root to give here.
        found.removeIf(url -> name.isEmpty() && url.getProtocol().equals("jar"));
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    public Enumeration<URL> getResources(String name) {
        return Collections.enumeration(resources(name, false));
    }

    /** Resources follow the rules of classes, since bytecode libraries read the class files of all that a mod sees. */
    private List<URL> resources(String name, boolean firstOnly) {
        String packageName = ModContent.packageOfResource(name);
        List<URL> found = new ArrayList<>();
        Module owner = shared.owning(packageName);
        if (owner != null) {
            addIfPresent(
                    found,
                    Objects.requireNonNullElse(owner.getClassLoader(), getPlatformClassLoader())
                            .getResource(name));
        }
        ExportedPackages export = imports.exported.get(packageName);
        if (export != null) {
            addIfPresent(found, export.from().loader().findResource(name));
        }
        addOwn(found, name, firstOnly);
        for (ExportedPackages plain : imports.plain) {
            if (!packageName.isEmpty() && plain.packages().contains(packageName)) {
                addIfPresent(found, plain.from().loader().findResource(name));
            }
        }
        if (firstOnly && !found.isEmpty()) {
            return found;
        }
        for (SharedLibraries libraries : imports.libraries) {
            found.addAll(libraries.resources(name));
        }
        found.addAll(classPath == null ? shared.resourcesOfJars(name) : classPath.resources(name));
        if (managerLibraries != null) {
            found.addAll(managerLibraries.resources(name));
        }
        Set<String> seen = new HashSet<>();
        found.removeIf(url -> !seen.add(url.toString()));
        return found;
    }

    private List<URL> addOwn(List<URL> found, String name, boolean firstOnly) {
        for (int i = 0; i < contents.size() && (!firstOnly || found.isEmpty()); i++) {
            addIfPresent(found, contents.get(i).url(name));
        }
        if (name.startsWith(ModContent.SERVICES)) {
            addIfPresent(found, resources.serviceFile(name, imports.libs));
        }
        return found;
    }

    private static void addIfPresent(List<URL> found, @Nullable URL url) {
        if (url != null) {
            found.add(url);
        }
    }

    @Override
    protected @Nullable URL findResource(String name) {
        List<URL> found = addOwn(new ArrayList<>(), name, true);
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    protected @Nullable URL findResource(@Nullable String module, String name) {
        // A class of a named module asks here, where one on a plain class loader would ask getResource.
        return classPath != null ? getResource(name) : findResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        return Collections.enumeration(addOwn(new ArrayList<>(), name, false));
    }

    @Override
    protected @Nullable String findLibrary(String name) {
        return resources.nativeLibrary(System.mapLibraryName(name));
    }

    /** Whether an object is of a class of this loader, or of a loader below it. */
    public boolean owns(@Nullable Object object) {
        return object != null && isOrIsParentOf(object.getClass().getClassLoader());
    }
}
