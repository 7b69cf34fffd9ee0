package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;

/** An application that serves its routes with an adapter of which a mod cannot get another instance. */
class CustomAdapterTest extends InAnApplication {
    static final class Guarding extends RequestMappingHandlerAdapter {}

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Host implements WebMvcRegistrations {
        private final Guarding adapter = new Guarding();

        @Override
        public RequestMappingHandlerAdapter getRequestMappingHandlerAdapter() {
            return adapter;
        }
    }

    @Override
    Class<?> host() {
        return Host.class;
    }

    @Test
    void onlyAModWithAControllerIsRefused() {
        assertThat(tryToInstall(mod("a", "@RestController class Web {}")))
                .contains("its controller a.Web would be served without the application's " + Guarding.class.getName());
        install(mod("a", "@Component class Quiet {}"));
    }
}
