/** Fetches mods from Maven repositories. A host only has to have it on its class path. */
@NullMarked
package dev.lamella.repositories;

import org.jspecify.annotations.NullMarked;
