package shaderstat.harness.vulkan.recipe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.vulkan.device.DataFile;

/** The C layout, on a 64-bit host, of one structure of structs.txt. */
final class StructType {
    static final int POINTER_SIZE = 8;

    /** What one element of a member is. */
    enum Element {
        U16(2),
        U32(4),
        U64(8),
        F32(4),
        ENUM(4),
        FORMAT(4),
        LENGTH(4),
        STRING(POINTER_SIZE),
        BYTES(POINTER_SIZE),
        HANDLE(8),
        CHAIN(POINTER_SIZE),
        STRUCT(0);

        final int size;

        Element(int size) {
            this.size = size;
        }
    }

    enum Shape {
        ONE,
        FIXED_ARRAY,
        POINTER,
        POINTER_TO_ARRAY
    }

    /**
     * @param target the name of the structure or of the {@link ObjectKind}, for those elements
     * @param count how many elements are in place
     */
    record Member(String key, int offset, Element element, String target, Shape shape, int count) {
        int elementSize() {
            return element == Element.STRUCT ? named(target).size : element.size;
        }
    }

    private static final Map<String, List<String>> ROWS = new HashMap<>();
    private static final Map<Integer, String> NAMES = new HashMap<>();
    private static final Map<String, StructType> LAID_OUT = new HashMap<>();

    static {
        for (List<String> row : DataFile.rows(StructType.class, "structs.txt")) {
            ROWS.put(row.get(0), row);
            if (hasStructureType(row)) {
                NAMES.put(Integer.valueOf(row.get(1)), row.get(0));
            }
        }
        for (String name : ROWS.keySet()) {
            layOut(name);
        }
    }

    final String name;

    /** -1 for a structure without an {@code sType}. */
    final int structureType;

    final List<Member> members = new ArrayList<>();
    private final boolean isUnion;
    private int size;
    private int alignment = 1;

    private StructType(List<String> row) {
        name = row.get(0);
        boolean typed = hasStructureType(row);
        structureType = typed ? Integer.parseInt(row.get(1)) : -1;
        if (typed) {
            add("sType");
            add("pNext:chain");
        }
        isUnion = row.get(1).equals("union");
        for (String member : row.subList(typed || isUnion ? 2 : 1, row.size())) {
            add(member);
        }
        size = alignUp(size, alignment);
    }

    static StructType named(String name) {
        return Objects.requireNonNull(LAID_OUT.get(name), name);
    }

    static @Nullable StructType withStructureType(int structureType) {
        String name = NAMES.get(structureType);
        return name == null ? null : named(name);
    }

    static List<StructType> all() {
        return List.copyOf(LAID_OUT.values());
    }

    boolean isUnion() {
        return isUnion;
    }

    int size() {
        return size;
    }

    static int alignUp(int offset, int alignment) {
        return (offset + alignment - 1) & -alignment;
    }

    private static boolean hasStructureType(List<String> row) {
        return Character.isDigit(row.get(1).charAt(0));
    }

    private static StructType layOut(String name) {
        StructType type = LAID_OUT.get(name);
        if (type == null) {
            type = new StructType(Objects.requireNonNull(ROWS.get(name), name));
            LAID_OUT.put(name, type);
        }
        return type;
    }

    private void add(String declaration) {
        int colon = declaration.indexOf(':');
        String key = colon < 0 ? declaration : declaration.substring(0, colon);
        String type = colon < 0 ? "u32" : declaration.substring(colon + 1);
        if (key.startsWith("#")) {
            place(key.substring(1), "length", Shape.ONE, 1);
        } else if (type.endsWith("*")) {
            place(key, type.substring(0, type.length() - 1), Shape.POINTER, 1);
        } else if (type.endsWith("[]")) {
            place(key, type.substring(0, type.length() - 2), Shape.POINTER_TO_ARRAY, 1);
        } else if (type.endsWith("]")) {
            int open = type.indexOf('[');
            int count = Integer.parseInt(type.substring(open + 1, type.length() - 1));
            place(key, type.substring(0, open), Shape.FIXED_ARRAY, count);
        } else {
            place(key, type, Shape.ONE, 1);
        }
    }

    private void place(String key, String type, Shape shape, int count) {
        boolean handle = type.startsWith("@");
        Element element = handle
                ? Element.HANDLE
                : type.startsWith("Vk") ? Element.STRUCT : Element.valueOf(type.toUpperCase(Locale.ROOT));
        int memberSize = element.size;
        int memberAlignment = element.size;
        if (shape == Shape.POINTER || shape == Shape.POINTER_TO_ARRAY) {
            memberSize = POINTER_SIZE;
            memberAlignment = POINTER_SIZE;
        } else if (element == Element.STRUCT) {
            memberSize = layOut(type).size;
            memberAlignment = layOut(type).alignment;
        }
        int offset = isUnion ? 0 : alignUp(size, memberAlignment);
        members.add(new Member(key, offset, element, handle ? type.substring(1) : type, shape, count));
        size = Math.max(size, offset + count * memberSize);
        alignment = Math.max(alignment, memberAlignment);
    }
}
