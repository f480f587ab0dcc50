package shaderstat.harness.vulkan.recipe;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.harness.vulkan.recipe.StructType.Element;
import shaderstat.harness.vulkan.recipe.StructType.Member;
import shaderstat.harness.vulkan.recipe.StructType.Shape;
import shaderstat.ir.ShaderException;

/**
 * Lays a tree of maps, lists, numbers and strings out as one create-info structure. Every key has to find its member:
 * state that was dropped would give a number for some other pipeline than the recorded one.
 */
final class StructWriter {
    private static final int NEXT_OFFSET = 8;

    /** Creates the object that a tree names by its hash, unless the recipe has it already. */
    interface References {
        Handle resolve(ObjectKind kind, String hash);
    }

    private final Needs needs;
    private final References references;
    private final List<Integer> pointers = new ArrayList<>();
    private final List<Integer> handles = new ArrayList<>();
    private ByteBuffer memory = ByteBuffer.allocate(1024).order(ByteOrder.nativeOrder());
    private int size;

    private StructWriter(Needs needs, References references) {
        this.needs = needs;
        this.references = references;
    }

    static Recipe.Step write(ObjectKind kind, Map<?, ?> tree, Needs needs, References references) {
        StructWriter writer = new StructWriter(needs, references);
        StructType type = StructType.named(kind.createInfo);
        writer.struct(type, tree, writer.allocate(type.size()));
        return new Recipe.Step(
                kind, Arrays.copyOf(writer.memory.array(), writer.size), writer.pointers, writer.handles);
    }

    private void struct(StructType type, Map<?, ?> tree, int at) {
        int used = 0;
        for (Member member : type.members) {
            Object value = tree.get(member.key());
            if (value != null) {
                member(member, value, at + member.offset());
                used += member.element() == Element.LENGTH ? 0 : 1;
            }
        }
        if (used < tree.size()) {
            throw ShaderException.unsupported("state that cannot be rebuilt: " + strayKeys(type, tree));
        }
        if (type.structureType >= 0) {
            memory.putInt(at, type.structureType);
            needs.value(type.name, type.structureType);
        }
    }

    private static String strayKeys(StructType type, Map<?, ?> tree) {
        Set<Object> known = new HashSet<>();
        for (Member member : type.members) {
            known.add(member.key());
        }
        Set<Object> stray = new TreeSet<>(tree.keySet());
        stray.removeAll(known);
        return stray + " in " + type.name;
    }

    private void member(Member member, Object value, int at) {
        switch (member.shape()) {
            case ONE -> element(member, value, at);
            case POINTER -> element(member, value, pointAt(at, member.elementSize()));
            case FIXED_ARRAY, POINTER_TO_ARRAY -> array(member, Trees.list(value, member.key()), at);
        }
    }

    private void array(Member member, List<?> values, int at) {
        boolean inPlace = member.shape() == Shape.FIXED_ARRAY;
        if (inPlace && values.size() != member.count()) {
            throw Trees.malformed(member.key(), "a list of " + member.count());
        }
        if (values.isEmpty()) {
            return;
        }
        int stride = member.elementSize();
        int start = inPlace ? at : pointAt(at, values.size() * stride);
        for (int i = 0; i < values.size(); i++) {
            element(member, values.get(i), start + i * stride);
        }
    }

    private void element(Member member, Object value, int at) {
        String key = member.key();
        switch (member.element()) {
            case U16 -> memory.putShort(at, Trees.number(value, key).shortValue());
            case U32 -> memory.putInt(at, Trees.integer(value, key));
            case U64 -> memory.putLong(at, Trees.number(value, key).longValue());
            case F32 -> memory.putFloat(at, Trees.number(value, key).floatValue());
            case LENGTH -> memory.putInt(at, Trees.list(value, key).size());
            case ENUM -> {
                needs.value(key, Trees.integer(value, key));
                memory.putInt(at, Trees.integer(value, key));
            }
            case FORMAT -> {
                needs.format(Trees.integer(value, key));
                memory.putInt(at, Trees.integer(value, key));
            }
            case STRING -> bytes((Trees.string(value, key) + "\0").getBytes(StandardCharsets.UTF_8), at);
            case BYTES -> bytes(Trees.bytes(value, key), at);
            case HANDLE -> handle(member, value, at);
            case CHAIN -> chain(Trees.list(value, key), at);
            case STRUCT -> nested(StructType.named(member.target()), value, at);
        }
    }

    private void nested(StructType type, Object value, int at) {
        // Fossilize writes a structure that holds nothing but an array as that array.
        boolean bare = value instanceof List && type.members.get(0).element() == Element.LENGTH;
        struct(type, bare ? Map.of(type.members.get(0).key(), value) : Trees.map(value, type.name), at);
    }

    private void handle(Member member, Object value, int at) {
        Handle handle = value instanceof Handle made
                ? made
                : references.resolve(ObjectKind.valueOf(member.target()), Trees.string(value, member.key()));
        if (handle.step() >= 0) {
            memory.putLong(at, handle.step());
            handles.add(at);
        }
    }

    private void chain(List<?> links, int at) {
        int next = at;
        for (Object link : links) {
            Map<?, ?> tree = Trees.map(link, "pNext");
            int structureType = Trees.integer(tree.get("sType"), "sType");
            StructType type = StructType.withStructureType(structureType);
            if (type == null) {
                throw ShaderException.unsupported("state that cannot be rebuilt: sType " + structureType);
            }
            int start = pointAt(next, type.size());
            struct(type, tree, start);
            next = start + NEXT_OFFSET;
        }
    }

    private void bytes(byte[] bytes, int at) {
        int start = pointAt(at, bytes.length);
        memory.put(start, bytes);
    }

    /** Allocates, and makes the pointer at {@code at} lead there. */
    private int pointAt(int at, int bytes) {
        int start = allocate(bytes);
        memory.putLong(at, start);
        pointers.add(at);
        return start;
    }

    private int allocate(int bytes) {
        int start = StructType.alignUp(size, StructType.POINTER_SIZE);
        size = start + bytes;
        if (size > memory.capacity()) {
            byte[] larger = Arrays.copyOf(memory.array(), Math.max(size, 2 * memory.capacity()));
            memory = ByteBuffer.wrap(larger).order(ByteOrder.nativeOrder());
        }
        return start;
    }
}
