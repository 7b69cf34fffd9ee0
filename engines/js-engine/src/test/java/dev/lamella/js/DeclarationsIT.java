package dev.lamella.js;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.lamella.testkit.TestFiles;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds {@code lamella.d.ts} against the API. */
class DeclarationsIT extends ScriptRuntimeFixture {
    private static final String TEXT = new String(TestFiles.read(Path.of("target/mods/js-engine/lamella.d.ts")), UTF_8);

    static Stream<Arguments> interfaces() {
        return matches("(?ms)^interface (\\w+)[^{]*\\{(.*?)^}", TEXT)
                .map(found -> Arguments.of(found.group(1), found.group(2)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("interfaces")
    void anInterfaceHasTheMethodsOfItsJavaTypeWithAsManyParameters(String name, String body)
            throws ClassNotFoundException {
        Set<String> declared = new TreeSet<>();
        matches("(?m)^    (\\w+)(.*)", body).forEach(method -> {
            String parameters = parametersIn(method.group(2));
            long all = matches(":", parameters).count();
            LongStream.rangeClosed(all - matches("\\?:", parameters).count(), all)
                    .forEach(count -> declared.add(method.group(1) + "/" + count));
        });
        assertThat(declared)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Class.forName("dev.lamella.api." + name).getDeclaredMethods())
                                .filter(method -> Modifier.isPublic(method.getModifiers())
                                        && !Modifier.isStatic(method.getModifiers()))
                                .filter(method -> !Set.of("equals", "hashCode", "toString")
                                        .contains(method.getName()))
                                .map(method -> method.getName() + "/" + method.getParameterCount())
                                .collect(Collectors.toSet()));
    }

    @Test
    void eachDeclaredGlobalAndEachMethodOfTheConsoleExists() {
        List<String> globals = matches("(?m)^declare \\w+ (\\w+)", TEXT)
                .map(found -> found.group(1))
                .toList();
        assertThat(globals).contains("mod", "setTimeout");
        String[] result = evaluate("[" + new Gson().toJson(globals)
                        + ".filter(name => !(name in globalThis)), Object.keys(console)].join('/')")
                .split("/", -1);
        assertThat(result[0]).isEmpty();
        assertThat(TEXT.replaceFirst("(?s).*declare const console(.*?)\n\n.*", "$1"))
                .contains(result[1].split(",", -1));
    }

    /** A signature's parameter list, less all that is in brackets inside it. */
    private static String parametersIn(String signature) {
        var outer = new StringBuilder();
        int depth = 0;
        for (char next : signature.substring(signature.indexOf('(')).toCharArray()) {
            depth += "({".indexOf(next) >= 0 ? 1 : ")}".indexOf(next) >= 0 ? -1 : 0;
            if (depth == 0) {
                break;
            }
            outer.append(depth == 1 ? next : ' ');
        }
        return outer.toString();
    }

    private static Stream<MatchResult> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results();
    }
}
