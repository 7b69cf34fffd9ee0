package dev.lamella.core.operator.install;

import static dev.lamella.api.Problem.Code.REFUSED;
import static dev.lamella.api.Problem.Code.ROLLBACK_FAILED;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Outcome;
import dev.lamella.core.HomeException;
import dev.lamella.core.Lamella;
import dev.lamella.core.LamellaBuilder;
import dev.lamella.core.fixture.WithPackages;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Two homes in one JVM on one mods folder. The model of the files has a second process. */
class SharedFolderTest extends WithPackages {
    private LamellaBuilder secondHome(double patience) {
        Path settings =
                TestFiles.write(work.resolve("second/lamella.json"), "{\"callbackTimeoutSeconds\": " + patience + "}");
        return Lamella.at(settings.getParent()).modsPath(home.file("mods"));
    }

    private CompletableFuture<Outcome> slowInstall(String ending, String... mods) {
        List<Path> packages = List.of(mods).stream()
                .map(name -> pack(mod(name).version("2.0.0").onEnable("trace(\"waiting\");" + hang("go") + ending)))
                .toList();
        CompletableFuture<Outcome> install = lamella.mods().install(packages);
        awaitTraced("waiting");
        return install;
    }

    @Test
    void theSecondHomeNeverSeesAnInstallThatIsUnderWay() {
        home.add(mod("shop").version("1.0.0"));
        start();
        assertThat(lamella.runtime().modsFolders()).containsExactly(home.file("mods"));
        CompletableFuture<Outcome> install = slowInstall("if (true) " + BOOM, "shop");
        assertThatThrownBy(secondHome(0.05)::start)
                .isInstanceOf(HomeException.class)
                .hasMessageContaining("Another home is changing the mods");
        assertThat(secondHome(0.05).offline(List.of("remove", "shop")).problems())
                .singleElement()
                .matches(problem -> problem.message().contains("Another home"));

        CompletableFuture<Lamella> patient = CompletableFuture.supplyAsync(secondHome(60)::start);
        release("go");
        assertThat(install.join().ok()).isFalse();
        try (Lamella second = patient.join()) {
            assertThat(second.mods()
                            .find("shop")
                            .orElseThrow()
                            .manifest()
                            .version()
                            .orElseThrow())
                    .hasToString("1.0.0");
        }
    }

    @Test
    void aModThatCannotBePutBackDoesNotKeepTheOthersFromStarting() {
        home.add(mod("a").version("1.0.0"), mod("b").version("1.0.0"), mod("c"));
        start();
        CompletableFuture<Outcome> install = slowInstall("if (true) " + BOOM, "a", "b");
        Path copies = home.file("mods/.installed/a");
        Path away = work.resolve("away");
        assertThat(copies.toFile().renameTo(away.toFile())).isTrue();
        release("go");
        assertThat(install.join().problems()).anyMatch(problem -> problem.code() == ROLLBACK_FAILED);

        restart();
        assertThat(states()).isEqualTo("a=failed b=enabled c=enabled");
        assertThat(versionOf("b")).isEqualTo("1.0.0");
        problemOf("a").isRefused(ROLLBACK_FAILED).mentioning("mods/a is not whole");
        run("reload c");
        refused("remove c", REFUSED).mentioning("cannot be undone");

        TestFiles.copy(away, copies);
        run("load a");
        assertThat(versionOf("a")).isEqualTo("1.0.0");
        assertThat(home.file("mods/.install")).doesNotExist();
    }
}
