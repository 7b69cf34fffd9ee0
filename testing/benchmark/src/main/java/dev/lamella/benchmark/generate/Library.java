package dev.lamella.benchmark.generate;

import java.nio.file.Path;
import java.util.List;

/**
 * A library, and a static method of it that a mod calls with {@link #QUESTION}.
 *
 * @param module its module's name
 * @param jars its jars
 * @param owner the internal name of the method's class
 * @param method the method's name
 * @param descriptor the method's descriptor
 * @param answer the text of the method's result
 */
public record Library(String module, List<Path> jars, String owner, String method, String descriptor, String answer) {
    static final String QUESTION = "[1, {\"two\": 3}]";
}
