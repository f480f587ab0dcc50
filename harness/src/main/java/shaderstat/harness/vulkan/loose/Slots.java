package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.*;
import static shaderstat.ir.spirv.Decorations.ABSENT;

import java.util.NavigableMap;
import java.util.TreeMap;
import shaderstat.ir.ShaderException;

/** Works out what is at each location of a vertex shader's inputs or a fragment shader's outputs. */
final class Slots {
    /** Twice what any device has. */
    static final int MAX_LOCATIONS = 128;

    /** @param scalar the id of the components' type */
    record Slot(int scalar, int components) {}

    private final Reflection shader;
    private final NavigableMap<Integer, Slot> slots = new TreeMap<>();

    private Slots(Reflection shader) {
        this.shader = shader;
    }

    static NavigableMap<Integer, Slot> byLocation(Reflection shader, int storageClass) {
        Slots walk = new Slots(shader);
        for (int variable : shader.interfaceVariables(storageClass)) {
            int type = shader.typeOf(variable);
            if (shader.isDecorated(variable, SpvDecorationLocation)
                    || shader.decoration(type, 0, SpvDecorationLocation) != ABSENT) {
                walk.add(
                        type,
                        shader.decoration(variable, SpvDecorationLocation),
                        shader.decoration(variable, SpvDecorationComponent));
            }
        }
        return walk.slots;
    }

    /** Returns the location after those that the type takes. */
    private int add(int type, int location, int component) {
        boolean vector = shader.opcode(type) == SpvOpTypeVector;
        if (!vector && !shader.isScalar(type)) {
            int next = location;
            for (int i = 0; i < shader.partCount(type); i++) {
                int own = shader.decoration(type, i, SpvDecorationLocation);
                int first = Math.max(component, shader.decoration(type, i, SpvDecorationComponent));
                next = add(shader.partType(type, i), own == ABSENT ? next : own, first);
            }
            return next;
        }
        if (location < 0 || location >= MAX_LOCATIONS) {
            throw ShaderException.unsupported("location " + location + " is past the limit of " + MAX_LOCATIONS);
        }
        int scalar = vector ? shader.partType(type, 0) : type;
        int words = shader.width(scalar) == 64 ? 2 : 1;
        int components = Math.min(4, Math.max(0, component) / words + (vector ? shader.partCount(type) : 1));
        slots.merge(location, new Slot(scalar, components), (a, b) -> a.components() >= b.components() ? a : b);
        return location + (components * words > 4 ? 2 : 1);
    }
}
