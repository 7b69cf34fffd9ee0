package dev.lamella.spring;

import java.util.List;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;

/** A JSON mapper remembers each class that it has read or written, so a mod gets converters with copies of the application's. */
final class JsonConverters {
    private JsonConverters() {}

    static void replaceWithCopies(List<HttpMessageConverter<?>> converters) {
        converters.replaceAll(converter -> converter.getClass().getName().endsWith(".JacksonJsonHttpMessageConverter")
                ? Jackson.copy(converter)
                : converter);
    }

    /** Loaded only in an application that has Jackson. */
    private static final class Jackson {
        static HttpMessageConverter<?> copy(HttpMessageConverter<?> converter) {
            var copy = new JacksonJsonHttpMessageConverter(((JacksonJsonHttpMessageConverter) converter)
                    .getMapper()
                    .rebuild()
                    .build());
            copy.setSupportedMediaTypes(converter.getSupportedMediaTypes());
            return copy;
        }
    }
}
