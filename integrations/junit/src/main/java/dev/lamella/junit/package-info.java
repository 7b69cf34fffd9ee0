/** Tests a mod in a real runtime. Start at {@link dev.lamella.junit.LamellaExtension}. */
@NullMarked
package dev.lamella.junit;

import org.jspecify.annotations.NullMarked;
