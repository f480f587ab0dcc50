package shaderstat.corpus.manifest;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.Decoration;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.Spv;

/** Gives a manifest's constants the ids and the bits that a module's declarations call for. */
public final class SpecConstants {
    private record Type(int opcode, int bits) {}

    private record Constant(int id, Type type) {}

    /** By name, and by id in decimal. */
    private final Map<String, Constant> constants = new TreeMap<>();

    private SpecConstants(SpirvModule module) {
        Map<Integer, Integer> nameAt = new HashMap<>();
        Map<Integer, Integer> ids = new HashMap<>();
        Map<Integer, Type> types = new HashMap<>();
        int[] words = module.words();
        for (int at = SpirvModule.HEADER_WORDS;
                at < words.length && (words[at] & 0xffff) != Spv.FUNCTION;
                at = module.next(at)) {
            int opcode = words[at] & 0xffff;
            int length = module.next(at) - at;
            if (opcode == Spv.NAME && length > 2) {
                nameAt.put(words[at + 1], at);
            } else if (opcode == Spv.DECORATE && length > 3 && words[at + 2] == Decoration.SPEC_ID) {
                ids.put(words[at + 1], words[at + 3]);
            } else if ((opcode == Spv.TYPE_BOOL || opcode == Spv.TYPE_INT || opcode == Spv.TYPE_FLOAT) && length > 1) {
                types.put(words[at + 1], new Type(opcode, length > 2 ? words[at + 2] : 1));
            } else if ((opcode == Spv.SPEC_CONSTANT_TRUE
                            || opcode == Spv.SPEC_CONSTANT_FALSE
                            || opcode == Spv.SPEC_CONSTANT)
                    && length > 2) {
                Type type = types.get(words[at + 1]);
                Integer id = ids.get(words[at + 2]);
                Integer name = nameAt.get(words[at + 2]);
                if (type != null && id != null) {
                    constants.put(id.toString(), new Constant(id, type));
                    if (name != null) {
                        constants.put(module.string(name + 2, module.next(name)), new Constant(id, type));
                    }
                }
            }
        }
    }

    /** A value that the module has no constant for is refused: it would pass for a permutation and change nothing. */
    public static Map<Integer, Long> resolve(SpirvModule module, Map<String, Object> values) {
        if (values.isEmpty()) {
            return Map.of();
        }
        Map<String, Constant> declared = new SpecConstants(module).constants;
        Map<Integer, Long> resolved = new TreeMap<>();
        values.forEach((name, value) -> {
            Constant constant = declared.get(name);
            if (constant == null) {
                throw ShaderException.invalid(
                        "no specialization constant is called " + name + "; the shader has " + declared.keySet());
            }
            if (resolved.put(constant.id, bits(name, constant.type, value)) != null) {
                throw ShaderException.invalid("specialization constant " + name + " is set by name and by id");
            }
        });
        return Collections.unmodifiableMap(resolved);
    }

    private static long bits(String name, Type type, Object value) {
        if (type.opcode == Spv.TYPE_FLOAT && value instanceof Number number) {
            return switch (type.bits) {
                case 32 -> Integer.toUnsignedLong(Float.floatToIntBits(number.floatValue()));
                case 64 -> Double.doubleToLongBits(number.doubleValue());
                default ->
                    throw ShaderException.unsupported("a manifest cannot set the " + type.bits + "-bit float " + name);
            };
        }
        if (type.opcode == Spv.TYPE_BOOL && value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        if (value instanceof Long whole) {
            long mask = -1L >>> -type.bits;
            if ((whole & ~mask) == 0 || (type.opcode == Spv.TYPE_INT && (whole | mask >>> 1) == -1)) {
                return whole & mask;
            }
        }
        throw ShaderException.invalid(value + " does not fit the type of specialization constant " + name);
    }
}
