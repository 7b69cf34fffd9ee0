package dev.lamella.pf4j;

import dev.lamella.api.ModContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionFactory;
import org.pf4j.PluginWrapper;
import org.pf4j.spring.ExtensionsInjector;
import org.pf4j.spring.SpringExtensionFactory;
import org.pf4j.spring.SpringPluginManager;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.support.AbstractAutowireCapableBeanFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;

/**
 * Takes the place of pf4j-spring's {@link SpringPluginManager}. As a bean it loads and starts the plugins, and registers their extensions as
 * beans. Such a bean is a handle that follows the plugin's updates, unless the extension has a superclass.
 */
public class LamellaSpringPluginManager extends LamellaPluginManager
        implements ApplicationContextAware, InitializingBean {
    // PF4J's constructor sets it, through createExtensionFactory(), before a field initializer would run.
    private @Nullable View view;

    /** For the folders that PF4J uses by default. */
    public LamellaSpringPluginManager() {}

    /** For these folders of plugins. */
    public LamellaSpringPluginManager(Path... pluginsRoots) {
        super(pluginsRoots);
    }

    /** For these folders of plugins. */
    public LamellaSpringPluginManager(List<Path> pluginsRoots) {
        super(pluginsRoots);
    }

    private View view() {
        view = view != null ? view : new View();
        return view;
    }

    @Override
    protected ExtensionFactory createExtensionFactory() {
        return new SpringExtensionFactory(view());
    }

    @Override
    public void setApplicationContext(ApplicationContext context) {
        view().setApplicationContext(context);
    }

    /** The context that this manager is a bean of. */
    public ApplicationContext getApplicationContext() {
        return view().getApplicationContext();
    }

    @Override
    public void afterPropertiesSet() {
        loadPlugins();
        startPlugins();
        var beans = (AbstractAutowireCapableBeanFactory) getApplicationContext().getAutowireCapableBeanFactory();
        new ExtensionsInjector(view(), beans).injectExtensions();
    }

    /** The factory and the injector of pf4j-spring work only with its own class of manager. This one answers their questions. */
    private final class View extends SpringPluginManager {
        @Override
        protected void initialize() {}

        @Override
        public @Nullable PluginWrapper whichPlugin(Class<?> type) {
            return LamellaSpringPluginManager.this.whichPlugin(type);
        }

        @Override
        public Set<String> getExtensionClassNames(@Nullable String id) {
            return LamellaSpringPluginManager.this.getExtensionClassNames(id);
        }

        @Override
        public List<PluginWrapper> getStartedPlugins() {
            return LamellaSpringPluginManager.this.getStartedPlugins();
        }

        /** The injector registers what this makes, whatever its class. */
        @Override
        public ExtensionFactory getExtensionFactory() {
            return new ExtensionFactory() {
                @Override
                @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
                public <T> T create(Class<T> type) {
                    T extension = LamellaSpringPluginManager.this
                            .getExtensionFactory()
                            .create(type);
                    return type.getSuperclass() == Object.class ? (T) handleTo(type, extension) : extension;
                }
            };
        }

        @SuppressWarnings("unchecked")
        private Object handleTo(Class<?> type, Object extension) {
            Optional<Class<?>> point = ExtensionHandle.interfacesOf(type)
                    .filter(candidate -> !(candidate.getClassLoader() instanceof ModContext.Source))
                    .findFirst();
            return mods.entryOf(type.getClassLoader())
                    .flatMap(entry -> point.map(found -> entry.handles.of((Class<Object>) found, type, extension)))
                    .orElse(extension);
        }
    }
}
