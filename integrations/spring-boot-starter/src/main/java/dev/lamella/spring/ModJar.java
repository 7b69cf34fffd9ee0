package dev.lamella.spring;

import dev.lamella.api.Mod;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.AnnotationVisitor;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.FieldVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;

/** The files of a mod's entry jar. */
final class ModJar {
    private final SortedMap<String, ModuleReader> files = new TreeMap<>();

    private @Nullable SortedMap<String, Set<String>> annotations;

    ModJar(Mod mod) throws IOException {
        for (ResolvedModule module : mod.layer().configuration().modules()) {
            ModuleReader reader = module.reference().open();
            try (Stream<String> names = reader.list()) {
                names.filter(name -> !name.endsWith("/")).forEach(name -> files.putIfAbsent(name, reader));
            }
        }
    }

    /**
     * For each class, the annotations on it, its fields, its methods and their parameters. They are read from the class files, since
     * reflection silently drops an annotation whose class is missing.
     */
    SortedMap<String, Set<String>> annotations() throws IOException {
        if (annotations == null) {
            SortedMap<String, Set<String>> all = new TreeMap<>();
            for (String name : files.keySet()) {
                if (name.endsWith(".class") && !name.startsWith("META-INF/")) {
                    var reader = new ClassReader(read(name).orElseThrow());
                    var collector = new AnnotationCollector();
                    reader.accept(collector, ClassReader.SKIP_CODE);
                    all.put(reader.getClassName().replace('/', '.'), collector.names);
                }
            }
            annotations = all;
        }
        return annotations;
    }

    private static final class AnnotationCollector extends ClassVisitor {
        final Set<String> names = new TreeSet<>();

        AnnotationCollector() {
            super(SpringAsmInfo.ASM_VERSION);
        }

        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            if (visible) {
                names.add(Type.getType(descriptor).getClassName());
            }
            return null;
        }

        @Override
        public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
            return new FieldVisitor(api) {
                @Override
                public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                    return AnnotationCollector.this.visitAnnotation(annotation, visible);
                }
            };
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(api) {
                @Override
                public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                    return AnnotationCollector.this.visitAnnotation(annotation, visible);
                }

                @Override
                public @Nullable AnnotationVisitor visitParameterAnnotation(
                        int index, String annotation, boolean visible) {
                    return visitAnnotation(annotation, visible);
                }
            };
        }
    }

    Set<String> names() {
        return files.keySet();
    }

    Optional<byte[]> read(String name) throws IOException {
        ModuleReader reader = files.get(name);
        if (reader == null) {
            return Optional.empty();
        }
        try (InputStream in = reader.open(name).orElseThrow()) {
            return Optional.of(in.readAllBytes());
        }
    }
}
