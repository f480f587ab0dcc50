package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.*;
import static shaderstat.ir.spirv.Decorations.ABSENT;
import static shaderstat.ir.spirv.Decorations.WHOLE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.ShaderException;

/** Declares, in a partner stage, the other end of a shader's varyings, and writes or reads every scalar of them. */
final class MirroredInterface {
    /** Far more than a device can pass between two stages. */
    private static final int MAX_PARTS = 4096;

    private static final List<Integer> PLACES = List.of(SpvDecorationLocation, SpvDecorationComponent);

    private final Reflection shader;
    private final ModuleWriter out;
    private final Map<Integer, Integer> copies = new HashMap<>();
    private int parts;

    MirroredInterface(Reflection shader, ModuleWriter out) {
        this.shader = shader;
        this.out = out;
    }

    /** The partner's id for one of the shader's types. */
    int copy(int type) {
        Integer known = copies.get(type);
        if (known == null) {
            known = declareCopy(type);
            copies.put(type, known);
        }
        return known;
    }

    /** @param vertices the length of the array around it, or 0 for none */
    int declare(Varying varying, int storageClass, int vertices) {
        int type = copy(varying.type());
        int variable = out.variable(storageClass, vertices > 0 ? out.array(type, vertices) : type);
        if (varying.builtIn() != ABSENT) {
            out.decorate(variable, WHOLE, SpvDecorationBuiltIn, varying.builtIn());
            switch (varying.builtIn()) {
                case SpvBuiltInClipDistance -> out.capability(SpvCapabilityClipDistance);
                case SpvBuiltInCullDistance -> out.capability(SpvCapabilityCullDistance);
                case SpvBuiltInPointSize -> {
                    if (vertices > 0) {
                        out.capability(SpvCapabilityTessellationPointSize);
                    }
                }
                default -> {}
            }
            return variable;
        }
        copyPlace(varying.variable(), WHOLE, variable);
        if (varying.perPatch()) {
            out.decorate(variable, WHOLE, SpvDecorationPatch);
        }
        return variable;
    }

    /** Whether a fragment shader can take it only without interpolation. */
    boolean mustBeFlat(int type) {
        if (shader.isScalar(type)) {
            return shader.opcode(type) == SpvOpTypeInt || shader.width(type) == 64;
        }
        int distinctParts = shader.opcode(type) == SpvOpTypeStruct ? shader.partCount(type) : 1;
        for (int i = 0; i < distinctParts; i++) {
            countPart();
            if (mustBeFlat(shader.partType(type, i))) {
                return true;
            }
        }
        return false;
    }

    /** A value of the type in which every scalar is another multiple of the seed, so that a linker can drop none. */
    int invent(int type, int seed) {
        countPart();
        if (!shader.isScalar(type)) {
            int[] values = new int[Math.min(shader.partCount(type), MAX_PARTS)];
            for (int i = 0; i < values.length; i++) {
                values[i] = invent(shader.partType(type, i), seed);
            }
            return out.value(SpvOpCompositeConstruct, copy(type), values);
        }
        int bits = out.value(SpvOpIMul, out.uint(), seed, out.constant(2 * parts + 1));
        if (shader.opcode(type) == SpvOpTypeFloat) {
            return out.value(SpvOpConvertUToF, copy(type), bits);
        }
        return out.value(shader.width(type) == 32 ? SpvOpBitcast : SpvOpSConvert, copy(type), bits);
    }

    /** Folds every scalar of a value into a float. Each step needs the last, so a linker can move none out of the stage. */
    int absorb(int type, int value, int sum) {
        countPart();
        if (!shader.isScalar(type)) {
            int folded = sum;
            for (int i = 0; i < shader.partCount(type); i++) {
                int part = shader.partType(type, i);
                folded = absorb(part, out.value(SpvOpCompositeExtract, copy(part), value, i), folded);
            }
            return folded;
        }
        int real = value;
        if (copy(type) != out.float32()) {
            boolean integer = shader.opcode(type) == SpvOpTypeInt;
            real = out.value(integer ? SpvOpConvertUToF : SpvOpFConvert, out.float32(), value);
        }
        return out.value(SpvOpFMul, out.float32(), out.value(SpvOpFAdd, out.float32(), sum, real), sum);
    }

    private int declareCopy(int type) {
        int opcode = shader.opcode(type);
        if (shader.isScalar(type)) {
            return copyScalar(type);
        }
        int count = shader.partCount(type);
        if (opcode == SpvOpTypeStruct) {
            return copyStruct(type, count);
        }
        int part = copy(shader.partType(type, 0));
        return opcode == SpvOpTypeArray ? out.array(part, count) : out.type(opcode, part, count);
    }

    private int copyScalar(int type) {
        boolean integer = shader.opcode(type) == SpvOpTypeInt;
        int width = shader.width(type);
        switch (width) {
            case 16 -> {
                out.capability(SpvCapabilityStorageInputOutput16);
                out.capability(integer ? SpvCapabilityInt16 : SpvCapabilityFloat16);
            }
            case 32 -> {}
            case 64 -> out.capability(integer ? SpvCapabilityInt64 : SpvCapabilityFloat64);
            default -> throw ShaderException.unsupported("the interface has a number of " + width + " bits");
        }
        return integer ? out.type(SpvOpTypeInt, width, shader.operand(type, 1)) : out.type(SpvOpTypeFloat, width);
    }

    private int copyStruct(int type, int count) {
        int[] members = new int[count];
        for (int i = 0; i < count; i++) {
            members[i] = copy(shader.partType(type, i));
        }
        int struct = out.type(SpvOpTypeStruct, members);
        if (shader.isDecorated(type, SpvDecorationBlock)) {
            out.decorate(struct, WHOLE, SpvDecorationBlock);
        }
        for (int i = 0; i < count; i++) {
            copyPlace(type, i, struct);
        }
        return struct;
    }

    private void copyPlace(int from, int member, int to) {
        for (int decoration : PLACES) {
            int value = shader.decoration(from, member, decoration);
            if (value != ABSENT) {
                out.decorate(to, member, decoration, value);
            }
        }
    }

    private void countPart() {
        if (++parts > MAX_PARTS) {
            throw ShaderException.unsupported("the interface is past the limit of " + MAX_PARTS + " values");
        }
    }
}
