package shaderstat.ir;

import java.util.Arrays;

/** A growing list of ints, for the stacks and worklists that must not box. */
public final class IntList {
    private int[] items = new int[16];
    private int size;

    public int size() {
        return size;
    }

    public int get(int index) {
        return items[index];
    }

    public void set(int index, int value) {
        items[index] = value;
    }

    public void add(int value) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = value;
    }

    public int removeLast() {
        return items[--size];
    }
}
