package dev.lamella.js;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/**
 * Rewrites the declarations for which Rhino gives wrong results without an error. In a loop it keeps a {@code const} at
 * its first value and a bare {@code let x;} at its last, and all the closures made in a {@code for (let ...)} share one
 * variable. No line moves.
 */
final class BlockScopes {
    private static final Pattern CONST = Pattern.compile("(?<![\\w$])const(?![\\w$])");
    private static final String LET = "let  ";

    private BlockScopes() {}

    /**
     * The same program, in a form that Rhino runs as the standard says.
     *
     * @throws EvaluatorException for a syntax error
     */
    static String repair(Context cx, String source, String fileName) {
        var settings = new CompilerEnvirons();
        settings.initFromContext(cx);
        // Rhino cannot parse `for (const ...)`. So every such word goes for a trial, and its tree tells which were
        // code.
        AstRoot trial = new Parser(settings).parse(CONST.matcher(source).replaceAll(LET), fileName, 1);
        var text = new StringBuilder(source);
        NavigableMap<Integer, String> insertions = new TreeMap<>();
        trial.visit(node -> {
            if (node instanceof VariableDeclaration declaration && declaration.isLet() && isInBlock(declaration)) {
                int at = declaration.getAbsolutePosition();
                if (source.startsWith("const", at)) {
                    text.replace(at, at + LET.length(), LET);
                }
                if (declaration.getParent() instanceof Loop loop && loop.getBody() != declaration) {
                    copyVariablesForEachRound(loop, declaration, insertions);
                } else {
                    initialise(declaration, insertions);
                }
            }
            return true;
        });
        insertions.descendingMap().forEach(text::insert);
        return text.toString();
    }

    private static boolean isInBlock(AstNode declaration) {
        AstNode parent = declaration.getParent();
        return !(parent instanceof AstRoot || parent.getParent() instanceof FunctionNode);
    }

    private static boolean makesClosures(AstNode body) {
        var found = new AtomicBoolean();
        body.visit(node -> {
            found.compareAndSet(false, node instanceof FunctionNode);
            return !found.get();
        });
        return found.get();
    }

    private static void initialise(VariableDeclaration declaration, Map<Integer, String> insertions) {
        for (VariableInitializer variable : declaration.getVariables()) {
            if (variable.getInitializer() == null) {
                AstNode name = variable.getTarget();
                insertions.put(name.getAbsolutePosition() + name.getLength(), " = void 0");
            }
        }
    }

    /** Runs the body on fresh copies, and copies them back however it ends. */
    private static void copyVariablesForEachRound(
            Loop loop, VariableDeclaration declaration, Map<Integer, String> insertions) {
        List<String> names = declaration.getVariables().stream()
                .flatMap(variable -> namesIn(variable.getTarget()))
                .toList();
        if (names.isEmpty() || !makesClosures(loop.getBody())) {
            return;
        }
        String out = each(names, "%1$s$$round = %1$s");
        String in = each(names, "%1$s = %1$s$$round");
        int start = loop.getBody().getAbsolutePosition();
        insertions.merge(start, "{ let " + out + "; try { let " + in + "; try { ", String::concat);
        insertions.merge(
                start + loop.getBody().getLength(),
                " } finally { " + out + " } } finally { " + in + " } }",
                (outer, inner) -> inner + outer);
    }

    private static Stream<String> namesIn(AstNode pattern) {
        if (pattern instanceof ArrayLiteral array) {
            return array.getElements().stream().flatMap(BlockScopes::namesIn);
        }
        if (pattern instanceof ObjectLiteral object) {
            return object.getElements().stream().flatMap(BlockScopes::namesIn);
        }
        if (pattern instanceof ObjectProperty property) {
            return namesIn(property.getValue());
        }
        if (pattern instanceof Assignment withDefault) {
            return namesIn(withDefault.getLeft());
        }
        return pattern instanceof Name name ? Stream.of(name.getIdentifier()) : Stream.empty();
    }

    private static String each(List<String> names, String pattern) {
        return names.stream().map(pattern::formatted).collect(Collectors.joining(", "));
    }
}
