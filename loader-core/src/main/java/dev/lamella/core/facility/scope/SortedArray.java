package dev.lamella.core.facility.scope;

import java.util.Arrays;
import java.util.Comparator;

/** A list that is read without a lock, as an array, and kept in order by copying. Equal items stay in order of arrival. */
public final class SortedArray<T> {
    private final Comparator<? super T> order;
    private volatile T[] items;

    public SortedArray(T[] empty, Comparator<? super T> order) {
        this.items = empty;
        this.order = order;
    }

    /** The items now. The caller must not change the array. */
    public T[] items() {
        return items;
    }

    public synchronized void add(T item) {
        T[] grown = Arrays.copyOf(items, items.length + 1);
        int at = items.length;
        for (; at > 0 && order.compare(grown[at - 1], item) > 0; at--) {
            grown[at] = grown[at - 1];
        }
        grown[at] = item;
        items = grown;
    }

    public synchronized void remove(T item) {
        T[] before = items;
        int at = Arrays.asList(before).indexOf(item);
        if (at >= 0) {
            T[] shrunk = Arrays.copyOf(before, before.length - 1);
            System.arraycopy(before, at + 1, shrunk, at, shrunk.length - at);
            items = shrunk;
        }
    }
}
