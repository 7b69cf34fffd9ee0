package dev.lamella.core.facility.types;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Types;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.core.loading.layer.ModClassLoader;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypesTest extends InAHome {
    private static List<String> names(List<? extends Class<?>> types) {
        return types.stream()
                .map(type -> type.getName().substring("m.".length()))
                .toList();
    }

    @Test
    void onlyTheClassesThatMatchAreLoaded() {
        home.add(mod("a").type("Classes", """
                class Classes {}
                interface Bag extends Collection<String> {}
                abstract class Base implements Bag {}
                abstract class Deep extends Base {}
                class Outside extends ArrayList<String> {}
                class Task implements Runnable { public void run() {} }
                class LateTask extends Task {}"""));
        start();
        var mod = lamella.mods().find("a").orElseThrow();
        assertThat(names(mod.types().implementing(Collection.class))).containsExactly("a.Base", "a.Deep", "a.Outside");
        assertThat(List.of("m.a.Task", "m.a.LateTask", "m.a.Classes"))
                .noneMatch(((ModClassLoader) mod.classLoader())::hasLoaded);
    }

    @Test
    void anAnnotationIsFoundWhereItIsInheritedRepeatedOrOnAnother() {
        home.add(
                mod("base").api("""
                @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @java.lang.annotation.Inherited
                @java.lang.annotation.Repeatable(Marks.class) public @interface Mark {}
                @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @java.lang.annotation.Inherited
                public @interface Marks { Mark[] value(); }
                @Mark public static class Marked {}"""),
                mod("a").needs("base")
                        .type("Classes", """
                class Classes {}
                @m.base.api.Api.Mark class Direct {}
                class Child extends Direct {}
                class Far extends m.base.api.Api.Marked {}
                @m.base.api.Api.Mark @m.base.api.Api.Mark class Twice {}
                @m.base.api.Api.Mark @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Meta {}
                @Meta class Through {}
                @m.base.api.Api.Mark interface Face {}
                class NotInherited implements Face {}""")
                        .command(
                                "marked",
                                "mod.types().annotatedWith(m.base.api.Api.Mark.class).stream().map(Class::getSimpleName).toList()"));
        start();
        assertThat(run("marked")).isEqualTo("[Child, Direct, Face, Far, Meta, Through, Twice]");
    }

    @Test
    void theRuntimeAnswersForAllEnabledModsAndHoldsNone() {
        String task = "@Deprecated class Task implements Runnable { public void run() {} }";
        home.add(mod("b").type("Task", task), mod("a").type("Task", task), mod("c").type("Task", task));
        start();
        Types all = lamella.runtime().types();
        assertThat(names(all.implementing(Runnable.class))).containsExactly("a.Task", "b.Task", "c.Task");
        WeakReference<ClassLoader> loader = loaderOf("a");
        run("unload a");
        run("disable b");
        assertThat(names(all.annotatedWith(Deprecated.class))).containsExactly("c.Task");
        awaitCollected(loader);
    }
}
