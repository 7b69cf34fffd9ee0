package dev.lamella.core.lifecycle.heap;

import java.util.List;

/**
 * A class of a heap dump.
 *
 * @param loader the object that has defined it; 0 for the boot loader
 * @param statics its static references, each with the position of its value in the dump
 * @param fields the fields that it declares, each with the position of its value among these
 * @param size the bytes that those values take
 */
record DumpedClass(
        long id, String name, long superclass, long loader, List<Field> statics, List<Field> fields, int size) {
    record Field(String name, boolean isReference, long position) {}
}
