package shaderstat.corpus.manifest;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.ModuleIndex;
import shaderstat.ir.spirv.ModuleIndex.SpecConstant;
import shaderstat.ir.spirv.SpirvModule;

/** Gives a manifest's constants the ids and the bits that a module's declarations call for. */
public final class SpecConstants {
    private SpecConstants() {}

    /** By name, and by id in decimal. */
    private static Map<String, SpecConstant> declared(ModuleIndex index) {
        Map<Integer, String> names = index.names();
        Map<String, SpecConstant> constants = new TreeMap<>();
        for (SpecConstant constant : index.specConstants()) {
            String number = Integer.toString(constant.constantId());
            constants.put(number, constant);
            constants.put(names.getOrDefault(constant.id(), number), constant);
        }
        return constants;
    }

    /** A value that the module has no constant for is refused: it would pass for a permutation and change nothing. */
    public static Map<Integer, Long> resolve(SpirvModule module, Map<String, Object> values) {
        if (values.isEmpty()) {
            return Map.of();
        }
        Map<String, SpecConstant> declared = declared(ModuleIndex.scan(module));
        Map<Integer, Long> resolved = new TreeMap<>();
        values.forEach((name, value) -> {
            SpecConstant constant = declared.get(name);
            if (constant == null) {
                throw ShaderException.invalid(
                        "no specialization constant is called " + name + "; the shader has " + declared.keySet());
            }
            if (resolved.put(constant.constantId(), bits(name, constant, value)) != null) {
                throw ShaderException.invalid("specialization constant " + name + " is set by name and by id");
            }
        });
        return Collections.unmodifiableMap(resolved);
    }

    private static long bits(String name, SpecConstant constant, Object value) {
        if (constant.typeOpcode() == SpvOpTypeFloat && value instanceof Number number) {
            return switch (constant.bits()) {
                case 32 -> Integer.toUnsignedLong(Float.floatToIntBits(number.floatValue()));
                case 64 -> Double.doubleToLongBits(number.doubleValue());
                default ->
                    throw ShaderException.unsupported(
                            "a manifest cannot set the " + constant.bits() + "-bit float " + name);
            };
        }
        if (constant.typeOpcode() == SpvOpTypeBool && value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        if (value instanceof Long whole) {
            long mask = -1L >>> -constant.bits();
            if ((whole & ~mask) == 0 || (constant.typeOpcode() == SpvOpTypeInt && (whole | mask >>> 1) == -1)) {
                return whole & mask;
            }
        }
        throw ShaderException.invalid(value + " does not fit the type of specialization constant " + name);
    }
}
