/** One-line builders of real jars and homes. Uses the API and the JDK's compiler, never the loader. */
package dev.lamella.testkit;
