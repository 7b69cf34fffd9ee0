/**
 * The API that a mod compiles against. A mod is a plug-in that the runtime loads into its own module layer and class
 * loader, and can replace while the JVM runs. A mod implements {@link dev.lamella.api.ModEntry} and gets everything
 * else from its {@link dev.lamella.api.ModContext}. Every method may be called from any thread, and none takes or
 * returns {@code null} unless it says so. This package depends only on SLF4J.
 *
 * <p>Here a loaded mod's <em>dependencies</em> are the mods that it requires, the optional ones that were present when
 * it loaded, and the mod that provides the {@link dev.lamella.api.ModManager} of its type. It is a <em>dependent</em>
 * of each.
 *
 * <p>A <em>callback</em> is a method of {@code ModEntry}, an <em>operation</em> is a change requested through
 * {@link dev.lamella.api.Mods}, and the <em>host</em> is an application that embeds the runtime.
 */
package dev.lamella.api;
