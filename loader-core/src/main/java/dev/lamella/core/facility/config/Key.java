package dev.lamella.core.facility.config;

import dev.lamella.api.Live;
import dev.lamella.core.facility.scope.SecretValues;
import dev.lamella.core.facility.types.GenericTypes;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A setting as the {@code config} command names it, such as {@code limits.max}.
 *
 * @param path the components that lead to it from the top
 */
record Key(List<RecordComponent> path) {
    static Key parse(Class<?> settings, String text) throws BadInput {
        List<RecordComponent> path = new ArrayList<>();
        Class<?> type = settings;
        for (String word : text.split("\\.", -1)) {
            RecordComponent component = Records.component(type, word);
            if (component == null) {
                // What follows an equals sign or a colon was meant as the value, which may be a secret.
                throw new BadInput("there is no setting "
                        + Text.quote(text.replaceFirst("(?s)([=:\\s]).+", "$1" + SecretValues.MASK)) + "."
                        + Spelling.didYouMean(word, type.isRecord() ? Records.keys(type) : List.of()));
            }
            path.add(component);
            type = component.getType();
        }
        return new Key(path);
    }

    String name() {
        return path.stream().map(RecordComponent::getName).collect(Collectors.joining("."));
    }

    Type type() {
        return path.get(path.size() - 1).getGenericType();
    }

    boolean isSecret() {
        return path.stream().anyMatch(Secrets::isSecret);
    }

    /** Whether a value that is typed for it is a secret, or may have one inside. */
    boolean takesSecrets() {
        return isSecret() || Secrets.canHold(type(), true, new HashSet<>());
    }

    boolean isLive() {
        return path.stream().anyMatch(component -> component.isAnnotationPresent(Live.class));
    }

    /** Reads what was typed as this setting's value. Text needs no quotes at a console. */
    Object typed(String text) {
        Type type = type();
        Scalars.Scalar scalar = Scalars.of(
                GenericTypes.raw(GenericTypes.raw(type) == Optional.class ? GenericTypes.argument(type, 0) : type));
        if (scalar != null && scalar.form() == Scalars.Form.TEXT) {
            return text;
        }
        try {
            return Objects.requireNonNullElse(Json.value(scalar == null ? text : Text.fold(text), name()), text);
        } catch (BadInput e) {
            return text;
        }
    }

    @Nullable
    Object in(Object settings) {
        Object value = settings;
        for (RecordComponent component : path) {
            value = Records.get(value, component);
        }
        return value;
    }

    /** The settings with this one changed. A list is joined with its default; an object changes the present one. */
    Object change(Object settings, Object defaults, Object json, Binder binder) throws BadInput {
        RecordComponent last = path.get(path.size() - 1);
        Object value = binder.bindTyped(this, last, json, in(json instanceof List ? defaults : settings));
        for (int depth = path.size() - 1; depth >= 0; depth--) {
            RecordComponent changed = path.get(depth);
            var outerKey = new Key(path.subList(0, depth));
            Object outer = outerKey.in(settings);
            if (outer == null) {
                throw new BadInput(Text.quote(outerKey.name()) + " has no value yet, so give it whole.");
            }
            RecordComponent[] components = changed.getDeclaringRecord().getRecordComponents();
            @Nullable Object[] values = new Object[components.length];
            for (int i = 0; i < values.length; i++) {
                values[i] =
                        components[i].getName().equals(changed.getName()) ? value : Records.get(outer, components[i]);
            }
            value = binder.make(changed.getDeclaringRecord(), values, name());
        }
        return value;
    }
}
