package dev.lamella.js;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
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
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.DoLoop;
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
    private static final Pattern SURROGATE_PAIR = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");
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
        // Its positions drift after a surrogate pair, so those go too.
        String trialText =
                SURROGATE_PAIR.matcher(CONST.matcher(source).replaceAll(LET)).replaceAll("__");
        AstRoot trial = new Parser(settings).parse(trialText, fileName, 1);
        var text = new StringBuilder(source);
        NavigableMap<Integer, String> insertions = new TreeMap<>();
        for (AstNode node : nodesOf(trial)) {
            if (node instanceof VariableDeclaration declaration
                    && trialText.startsWith("let", declaration.getAbsolutePosition())
                    && isInBlock(declaration)) {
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
        }
        insertions.descendingMap().forEach(text::insert);
        return text.toString();
    }

    private static boolean isInBlock(AstNode declaration) {
        AstNode parent = declaration.getParent();
        return !(parent instanceof AstRoot || parent.getParent() instanceof FunctionNode);
    }

    /** A node and all below it, parents first. */
    private static List<AstNode> nodesOf(AstNode root) {
        List<AstNode> nodes = new ArrayList<>();
        root.visit(node -> {
            nodes.add(node);
            if (node instanceof CatchClause clause && clause.getVarName() == null) {
                // Rhino's own walk fails on a catch without a variable.
                nodes.addAll(nodesOf(clause.getBody()));
                return false;
            }
            return true;
        });
        return nodes;
    }

    /** Rhino's length of a do-while without a semicolon stops short of its condition. */
    private static int endOf(AstNode node) {
        return node.getAbsolutePosition()
                + Math.max(node.getLength(), node instanceof DoLoop loop ? loop.getRp() + 1 : 0);
    }

    private static void initialise(VariableDeclaration declaration, Map<Integer, String> insertions) {
        for (VariableInitializer variable : declaration.getVariables()) {
            if (variable.getInitializer() == null) {
                insertions.put(endOf(variable.getTarget()), " = void 0");
            }
        }
    }

    /** Runs the body on fresh copies, and copies them back however it ends. */
    private static void copyVariablesForEachRound(
            Loop loop, VariableDeclaration declaration, Map<Integer, String> insertions) {
        List<String> names = declaration.getVariables().stream()
                .flatMap(variable -> namesIn(variable.getTarget()))
                .toList();
        List<AstNode> body = nodesOf(loop.getBody());
        if (names.isEmpty() || body.stream().noneMatch(FunctionNode.class::isInstance)) {
            return;
        }
        String out = each(names, "%1$s$$round = %1$s");
        String in = each(names, "%1$s = %1$s$$round");
        insertions.merge(
                loop.getBody().getAbsolutePosition(),
                "{ let " + out + "; try { let " + in + "; try { ",
                String::concat);
        insertions.merge(
                body.stream()
                        .filter(node -> node == loop.getBody() || node instanceof DoLoop)
                        .mapToInt(BlockScopes::endOf)
                        .max()
                        .orElseThrow(),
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
